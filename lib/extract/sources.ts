import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describeFileError } from './file-error.ts'
import { formatOfFile, GZIPPED } from './format.ts'
import { extract, refuseLarge } from './index.ts'
import type { Page } from './page.ts'
import { unpack } from './unpack.ts'

/** A page read from an archive or a folder, or why one could not be. */
export type Found = { url: string; page: Page; fetchedAt?: number } | { url: string; error: string }

/** Hidden files and folders, and the lock files that Office leaves beside an open document. */
const NOT_A_DOCUMENT = /^(?:\.|~\$|__MACOSX$)/

/** `notes.txt.gz` is read as `notes.txt`. */
export async function extractFile(path: string, url = pathToFileURL(path).href): Promise<Page> {
  refuseLarge((await stat(path)).size)
  const bytes = await readFile(path)
  return extract(
    GZIPPED.test(url)
      ? { bytes: await unpack(bytes, 'gzip'), url: url.replace(GZIPPED, '') }
      : { bytes, url },
  )
}

/** An address in its one spelling, ready for a file's name to follow. */
export function folderUrl(address: string): string {
  return new URL(address).href.replace(/\/?$/, '/')
}

/**
 * Reads every file under a folder whose name says that it can be read, in order of name. Each gets its
 * `file:` URL, or its path under `baseUrl`. `passOver` is told of the other files.
 */
export async function* readFolder(
  folder: string,
  baseUrl?: string,
  passOver?: (path: string) => void,
): AsyncGenerator<Found> {
  const root = pathToFileURL(join(resolve(folder), '/')).href
  const base = baseUrl ? folderUrl(baseUrl) : root
  const entered = new Set<string>()

  async function* read(path: string): AsyncGenerator<Found> {
    const url = base + pathToFileURL(path).href.slice(root.length)
    try {
      const entry = await stat(path)
      if (entry.isFile() && formatOfFile(path)) {
        const page = await extractFile(path, url)
        if (!page.noindex && !page.refresh) yield { url, page }
      } else if (entry.isFile()) passOver?.(path)
      if (!entry.isDirectory()) return
      // A link may lead back to a folder above it.
      const real = await realpath(path)
      if (entered.has(real)) return
      entered.add(real)
      for (const name of (await readdir(path)).sort())
        if (!NOT_A_DOCUMENT.test(name)) yield* read(join(path, name))
    } catch (error) {
      yield { url, error: describeFileError(error) }
    }
  }

  yield* read(resolve(folder))
}
