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

function parseSite(text: string): Filter | undefined {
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
      return parseSite(value.normalize('NFKC'))
    case 'inurl':
      return { name, value: readablePath(value).replace(/^https?:\/\//, '') }
    case 'filetype':
      return { name, value: fold(value).replace(/^\./, '') }
    case 'lang':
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
