import type { SearchForm } from '../../lib/portal/search-form.ts'
import type { View } from './view.ts'

/** A search tool that is one choice among a few. The value '' turns it off. */
export interface Tool {
  name: 'time' | 'type' | 'lang' | 'category' | 'sort'
  label: string
  choices: [value: string, label: string][]
}

/** As in `filetype:`, `doc` stands for both of Word's formats, and so on. */
const DOCUMENT_TYPES = { pdf: 'PDF', doc: 'Word', xls: 'Excel', ppt: 'PowerPoint' }

/** For the menus above the results and for the advanced form alike. */
export function toolsOf({ t: { tools }, categories }: View, form: SearchForm): Tool[] {
  const offered: Record<Tool['name'], Tool['choices']> = {
    time: Object.entries(tools.periods),
    type: Object.entries({ html: tools.webPage, ...DOCUMENT_TYPES, txt: tools.plainText }),
    lang: Object.entries({ zh: '中文', en: 'English' }),
    category: categories.map((name) => [name, name]),
    sort: [['date', tools.byDate]],
  }
  return (Object.keys(offered) as Tool['name'][])
    .map((name): Tool => {
      const choices: Tool['choices'] = [['', tools[name].any], ...offered[name]]
      if (!choices.some(([value]) => value === form[name])) choices.push([form[name], form[name]])
      return { name, label: tools[name].label, choices }
    })
    .filter(({ choices }) => choices.length > 1)
}
