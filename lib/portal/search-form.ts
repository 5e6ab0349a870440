import { MAX_DEPTH, MAX_LIMIT, type SearchAnswer, type SearchService } from '../search/types.ts'
import { printable } from './display.ts'

export const DEFAULT_COUNT = 10
export const DAYS_IN = { day: 1, week: 7, month: 31, year: 366 }
export type Period = keyof typeof DAYS_IN

const DAY_MS = 86_400_000

/** The state of the result page, all of which lives in its address. Empty strings are unset. */
export interface SearchForm {
  wd: string
  pn: number
  rn: number
  time: Period | ''
  type: string
  site: string
  lang: string
  category: string
  sort: 'date' | ''
  /** The address of the page whose like is listed. */
  similar: string
  /** Set when the visitor has turned a correction down. */
  verbatim: '1' | ''
}

export const NO_TOOLS = { time: '', type: '', site: '', lang: '', category: '', sort: '' } as const
const DEFAULTS: SearchForm = { wd: '', pn: 0, rn: DEFAULT_COUNT, ...NO_TOOLS, similar: '', verbatim: '' }

export type Parameters = Record<string, string | string[] | undefined>

/** Reads whatever an address holds: a value that makes no sense counts as not given. */
export function readForm(parameters: Parameters): SearchForm {
  const text = (name: string): string =>
    printable([parameters[name]].flat()[0] ?? '')
      .replace(/\s+/g, ' ')
      .trim()
  const code = (name: string): string => /^[a-z\d-]{1,16}$/.exec(text(name).toLowerCase())?.[0] ?? ''
  const whole = (name: string): number => (/^\d+$/.test(text(name)) ? Number(text(name)) : 0)
  const rn = Math.min(whole('rn') || DEFAULT_COUNT, MAX_LIMIT)
  return {
    wd: [text('wd') || text('q'), ...advancedClauses(text)].filter(Boolean).join(' '),
    pn: Math.min(whole('pn'), Math.floor((MAX_DEPTH - 1) / rn) * rn),
    rn,
    time: Object.hasOwn(DAYS_IN, text('time')) ? (text('time') as Period) : '',
    type: code('type'),
    site: text('site').replace(/^https?:\/\/|[\s"]|\/$/gi, ''),
    lang: code('lang'),
    category: text('category').replaceAll('"', ''),
    sort: text('sort') === 'date' ? 'date' : '',
    similar: text('similar'),
    verbatim: text('verbatim') ? '1' : '',
  }
}

/** The advanced form's fields, in the query language. */
function advancedClauses(text: (name: string) => string): string[] {
  const unquoted = (name: string): string => text(name).replace(/["“”]/g, '')
  const words = (name: string): string[] => unquoted(name).match(/[^\s,，、|()]+/g) ?? []
  const any = words('any')
  return [
    unquoted('phrase') && `"${unquoted('phrase')}"`,
    any.length > 1 ? `(${any.join(' | ')})` : any.join(''),
    ...words('title').map((word) => `intitle:${word}`),
    ...words('none').map((word) => `-${word.replace(/^-+/, '')}`),
  ]
}

/** The fields that an address must carry. */
export function changedFields(form: Partial<SearchForm>): [name: string, value: string][] {
  return Object.entries(form)
    .filter(([name, value]) => value !== DEFAULTS[name as keyof SearchForm])
    .map(([name, value]) => [name, String(value)])
}

/** The address of the first page of results with these changes. */
export function addressOf(form: Partial<SearchForm>, changes: Partial<SearchForm> = {}, path = '/s'): string {
  return `${path}?${new URLSearchParams(changedFields({ ...form, pn: 0, ...changes }))}`
}

/** The address of a page's stored copy. It carries the search, to mark its words and to lead back to it. */
export function snapshotAddress(url: string, form: SearchForm): string {
  return `/snapshot?${new URLSearchParams([['url', url], ...changedFields(form)])}`
}

/** The search tools, in the query language. */
export function filtersOf({ time, type, site, lang, category }: SearchForm, now = Date.now()): string {
  return [
    time && `after:${new Date(now - DAYS_IN[time] * DAY_MS).toISOString().slice(0, 10)}`,
    type && `filetype:${type}`,
    site && `site:${site}`,
    lang && `lang:${lang}`,
    category && `category:"${category}"`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** Searches with the form's tools, and answers as if only its words had been typed. */
export async function filteredSearch(service: SearchService, form: SearchForm): Promise<SearchAnswer> {
  const filters = filtersOf(form)
  const answer = await service.search({
    // Filters go first, where an unclosed quote or bracket cannot swallow them.
    query: `${filters} ${form.wd}`.trim(),
    offset: form.pn,
    limit: Math.min(form.rn, MAX_DEPTH - form.pn),
    sort: form.sort || 'relevance',
    correct: !form.verbatim,
    similar: form.similar || undefined,
  })
  const unfiltered = (query: string): string => query.replace(filters, '').trim()
  return {
    ...answer,
    query: form.wd,
    correction: answer.correction && unfiltered(answer.correction),
    related: answer.related.map(unfiltered),
  }
}
