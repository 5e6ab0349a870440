import { UnreadableError } from './documents/unreadable.ts'
import { formatOf } from './format.ts'
import { extractHtml } from './html.ts'
import { MAX_BYTES } from './limits.ts'
import type { Page, Resource } from './page.ts'

export { UnreadableError, type UnreadableReason } from './documents/unreadable.ts'
export { mayBeReadable } from './format.ts'
export type { Link, Page, Resource } from './page.ts'

/** Reads a page or document of any supported type, or throws an `UnreadableError` that says why not. */
export async function extract(resource: Resource): Promise<Page> {
  if (resource.bytes.length > MAX_BYTES) {
    throw new UnreadableError('too-large', `The file is larger than ${MAX_BYTES / 2 ** 20} MB.`)
  }
  if (formatOf(resource) === 'html') return extractHtml(resource)
  throw new UnreadableError(
    'unsupported',
    `Files of this type (${resource.contentType ?? 'unknown'}) are not read.`,
  )
}
