import { readDocument } from './document.ts'
import { UnreadableError } from './documents/unreadable.ts'
import { formatOf } from './format.ts'
import { extractHtml } from './html.ts'
import { MAX_BYTES } from './limits.ts'
import type { Page, Resource } from './page.ts'
import { Sandbox } from './sandbox.ts'

export { UnreadableError, type UnreadableReason } from './documents/unreadable.ts'
export { mayBeReadable } from './format.ts'
export type { Link, Page, Resource } from './page.ts'

/** Plain text of this size takes a few milliseconds, less than handing it to another process. */
const SMALL_TEXT_BYTES = 256 * 1024
const sandbox = new Sandbox()

/** Reads a page or document of any supported type, or throws an `UnreadableError` that says why not. */
export async function extract(resource: Resource): Promise<Page> {
  refuseLarge(resource.bytes.length)
  const format = formatOf(resource)
  if (format === 'html') return extractHtml(resource)
  if (format === 'txt' && resource.bytes.length <= SMALL_TEXT_BYTES) return readDocument(resource)
  if (format) return sandbox.read(resource)
  const type = resource.contentType ? ` (${resource.contentType})` : ''
  throw new UnreadableError('unsupported', `The file is not a web page or a document of a known type${type}.`)
}

export function refuseLarge(bytes: number): void {
  if (bytes > MAX_BYTES)
    throw new UnreadableError('too-large', `The file is larger than ${MAX_BYTES / 2 ** 20} MB.`)
}
