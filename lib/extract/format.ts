import { pathToFileURL } from 'node:url'
import type { Resource } from './page.ts'

/** How a resource is read. A `document` is parsed in another process, which finds its exact type. */
export type Format = 'html' | 'txt' | 'md' | 'document'

// biome-ignore lint/suspicious/noControlCharactersInRegex: file signatures are binary
const SIGNATURE = /^(?:\s*%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf)/
const STARTS_AS_HTML =
  /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|title|meta|script|h1|div|p|table)\b/i
export const GZIPPED = /\.gz$/i
const SAYS_NOTHING = /^$|octet-stream|download|unknown|^\*\/\*$/
const BY_TYPE: [RegExp, Format][] = [
  [/^text\/html|xhtml/, 'html'],
  [/markdown/, 'md'],
  [/^text\/plain/, 'txt'],
  [
    /pdf$|rtf$|msword|ms-word|ms-excel|ms-powerpoint|ms-works|officedocument|opendocument|wps-office|kswps/,
    'document',
  ],
]
const BY_EXTENSION: [RegExp, Format][] = [
  [/^(?:[sx]?html?)$/, 'html'],
  [/^(?:md|markdown)$/, 'md'],
  [/^(?:txt|text)$/, 'txt'],
  [/^(?:pdf|rtf|doc[xm]?|xls[xm]?|ppt[xm]?|ppsx?|od[tsp]|wps|et|dps)$/, 'document'],
]

function mediaType(contentType: string | undefined): string {
  return (contentType ?? '').split(/[;,]/)[0].trim().toLowerCase()
}

function extensionOf(url: string): string {
  return (
    url
      .split(/[?#]/)[0]
      .match(/[^/]\/[^/]*\.(\w+)$/)?.[1]
      .toLowerCase() ?? ''
  )
}

function lookUp(table: [RegExp, Format][], key: string): Format | undefined {
  return table.find(([pattern]) => pattern.test(key))?.[1]
}

/** The format that a resource's header or, failing that, its name claims. */
export function claimedFormat(contentType: string | undefined, url: string): Format | undefined {
  const type = mediaType(contentType)
  const byType = lookUp(BY_TYPE, type)
  if (byType && byType !== 'txt') return byType
  const byName = lookUp(BY_EXTENSION, extensionOf(url))
  if (byType) return byName === 'md' ? byName : byType
  return SAYS_NOTHING.test(type) || (type.includes('zip') && byName === 'document') ? byName : undefined
}

/** The format that a file's name claims, under any `.gz`. */
export function formatOfFile(path: string): Format | undefined {
  return claimedFormat(undefined, pathToFileURL(path).href.replace(GZIPPED, ''))
}

/** Whether a body is worth downloading. Scripts that serve attachments often name no type, so those are. */
export function mayBeReadable(contentType: string | undefined, url: string): boolean {
  if (claimedFormat(contentType, url)) return true
  return (
    SAYS_NOTHING.test(mediaType(contentType)) &&
    /^(?:|php|jsp|aspx?|ashx|do|action|cgi)$/.test(extensionOf(url))
  )
}

/** Whether a file that is called XML is a web page. */
export function hasHtmlRoot(bytes: Uint8Array): boolean {
  return /<(?![?!])([\w:]+)/.exec(startOf(bytes))?.[1].toLowerCase() === 'html'
}

function startOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, 512)).toString('latin1')
}

/** The bytes outrank the claim: sites serve PDF as HTML, and HTML under the name `.doc` or `.xls`. */
export function formatOf({ bytes, contentType, url }: Resource): Format | undefined {
  const start = startOf(bytes)
  if (SIGNATURE.test(start)) return 'document'
  const claimed = claimedFormat(contentType, url)
  if (!claimed && mediaType(contentType).endsWith('/xml') && hasHtmlRoot(bytes)) return 'html'
  const mayBeHtml = claimed === 'document' || (!claimed && SAYS_NOTHING.test(mediaType(contentType)))
  return mayBeHtml && STARTS_AS_HTML.test(start) ? 'html' : claimed
}
