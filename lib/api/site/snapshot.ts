import type { PageMeta } from '../../pipeline/page.ts'
import { formatDate, linkable, readableAddress, runsOf } from '../../portal/display.ts'
import type { Language } from '../../portal/language.ts'
import { type Markup, markup } from '../../portal/markup.ts'
import { portalService } from '../../portal/portal.ts'
import { addressOf, type SearchForm } from '../../portal/search-form.ts'
import type { Context } from '../../runtime/context.ts'
import type { Highlight, HighlightedPage } from '../../search/types.ts'
import type { Api } from '../api.ts'
import { sendNotice, sendPlainPage } from './plain-page.ts'
import { formOf, languageOf, parameterOf, SITE_ROUTE } from './request.ts'

const MESSAGES = {
  zh: {
    snapshot: '快照',
    about: (date: string): string => `这是该网页在 ${date}抓取时的文字快照，原网页可能已有变化。`,
    back: '返回搜索结果',
    firstMatch: '跳到关键词',
    absent: { title: '没有这个网页的快照', text: '该网页未被收录，或者网站不允许保留快照。' },
  },
  en: {
    snapshot: 'Snapshot',
    about: (date: string): string =>
      `The text of this page as it was crawled on ${date}. The page may have changed since.`,
    back: 'Back to the results',
    firstMatch: 'Go to the first match',
    absent: {
      title: 'There is no snapshot of this page',
      text: 'The page is not indexed, or its site allows no stored copy.',
    },
  },
}

function marked(text: string, highlights: Highlight[], firstId: string): Markup[] {
  return runsOf(text, highlights).map((run) => {
    if (!run.marked) return markup`${run.text}`
    return run.start === highlights[0][0]
      ? markup`<mark id="${firstId}">${run.text}</mark>`
      : markup`<mark>${run.text}</mark>`
  })
}

/** Most pages open with their title, which the snapshot has just shown. */
function afterTitle({ page, highlights }: HighlightedPage): { text: string; marks: Highlight[] } {
  const skipped = page.title && page.text.startsWith(`${page.title}\n`) ? page.title.length + 1 : 0
  return {
    text: page.text.slice(skipped),
    marks: highlights.text
      .filter(([start]) => start >= skipped)
      .map(([start, end]) => [start - skipped, end - skipped]),
  }
}

function bodyOf({ page, highlights }: HighlightedPage, form: SearchForm, language: Language): Markup {
  const t = MESSAGES[language]
  const { host, path } = readableAddress(page.url)
  const href = linkable(page.url)
  const { text, marks } = afterTitle({ page, highlights })
  // Stored text has one block on each line, and no highlight spans two.
  const paragraphs = marked(text, marks, 'match').map(({ source }) => ({
    source: source.replace(/\n+/g, '</p><p>'),
  }))
  return markup`
<header>
<p><strong>${t.snapshot}</strong> ${href ? markup`<a href="${href}">${host + path}</a>` : host + path}</p>
<p>${t.about(formatDate((page.meta as PageMeta).crawledAt, language))}</p>
<nav>
${(form.wd || form.similar) && markup`<a href="${addressOf(form, { pn: form.pn })}">${t.back}</a>`}
${marks.length > 0 ? markup`<a href="#match">${t.firstMatch}</a>` : ''}
</nav>
</header>
<main${page.lang ? markup` lang="${page.lang}"` : ''}>
<h1>${page.title ? marked(page.title, highlights.title, 'title') : host + path}</h1>
<p>${paragraphs}</p>
</main>`
}

/** The stored text of a page. No markup of the page was kept, so there is nothing to run or load. */
export async function snapshotRoute(app: Api, context: Context): Promise<void> {
  const portal = await context.use(portalService)
  app.get('/snapshot', SITE_ROUTE, (request, reply) => {
    const language = languageOf(request)
    const form = formOf(request)
    const found = portal.snapshot(parameterOf(request, 'url'), form.wd)
    if (!found) return sendNotice(request, reply.code(404), MESSAGES[language].absent)
    const title = `${found.page.title || found.page.url} - ${MESSAGES[language].snapshot}`
    return sendPlainPage(request, reply, title, bodyOf(found, form, language))
  })
}
