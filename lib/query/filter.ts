import { readablePath } from '../index/address.ts'
import { fold } from '../text/fold.ts'

/** A condition on a document's columns. Text values are folded; dates are seconds since 1970. */
export type Filter =
  | { readonly name: 'site'; readonly host: string; readonly path: string }
  | { readonly name: 'inurl' | 'filetype' | 'lang' | 'category'; readonly value: string }
  | { readonly name: 'after' | 'before'; readonly value: number }

/** Year first, so never ambiguous: 2024, 2024-3, 2024/03/05, 2024.3.5, 20240305, 2024年3月5日. */
const DATE = /^(\d{4})(?:年?|[-/.年](\d\d?)(?:月?|[-/.月](\d\d?)[日号]?)|(\d\d)(\d\d))$/

/** The start of that day in UTC. */
function parseDate(text: string): number | undefined {
  const parts = DATE.exec(text)
  if (!parts) return undefined
  const month = Number(parts[2] ?? parts[4] ?? 1) - 1
  const date = new Date(Date.UTC(Number(parts[1]), month, Number(parts[3] ?? parts[5] ?? 1)))
  return date.getUTCMonth() === month ? date.getTime() / 1000 : undefined
}

/** A name that is already as a URL would spell it. Parsing one would double the time of a short query. */
const PLAIN_HOST = /^[a-z\d][a-z\d.-]*\.[a-z]+$/

function parseSite(typed: string): Filter | undefined {
  if (PLAIN_HOST.test(typed)) return { name: 'site', host: typed, path: '' }
  const text = typed.normalize('NFKC')
  const address = text.replace(/^https?:\/\//i, '').replace(/^\*?\./, '')
  const url = URL.parse(`http://${address}`)
  if (!url) return undefined
  return { name: 'site', host: url.host, path: url.pathname === '/' ? '' : readablePath(url.pathname) }
}

/** The filter that `name:value` stands for, or nothing when it is just text. `value` is as typed. */
export function parseFilter(name: string, value: string): Filter | undefined {
  if (value === '') return undefined
  switch (name) {
    case 'site':
      return parseSite(value)
    case 'inurl':
      return { name, value: readablePath(value).replace(/^https?:\/\//, '') }
    case 'filetype':
      return { name, value: fold(value).replace(/^\./, '') }
    case 'lang':
      // Pages are labelled without a region, so zh-CN would find none.
      return { name, value: fold(value).replace(/(?<=.)[-_].*/, '') }
    case 'category':
      return { name, value: fold(value) }
    case 'after':
    case 'before': {
      const seconds = parseDate(fold(value))
      return seconds === undefined ? undefined : { name, value: seconds }
    }
    default:
      return undefined
  }
}

export const filterKey = (filter: Filter): string =>
  filter.name === 'site' ? `${filter.host}/${filter.path}` : `:${filter.name}:${filter.value}`
