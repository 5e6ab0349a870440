import { describeFileError } from '../../extract/file-error.ts'
import type { Page } from '../../extract/index.ts'
import { extractFile } from '../../extract/sources.ts'
import { extractKeywords } from '../../text/keywords.ts'
import type { Invocation } from '../invocation.ts'

/** A file that cannot be read does not stop the others, but the command then fails. */
export async function run({ args: files, options, output }: Invocation): Promise<void> {
  const failures: string[] = []
  for (const [done, file] of files.entries()) {
    output.progress(`${done} of ${files.length} files`)
    try {
      const result = describe(file, await extractFile(file))
      output.result(result, forPeople(result))
    } catch (cause) {
      const { reason } = cause as { reason?: string }
      const error = describeFileError(cause)
      if (options.json) output.result({ file, error, reason }, '')
      else if (files.length > 1) output.warn(`${file}: ${error}`)
      failures.push(`${file}: ${error}`)
    }
  }
  if (failures.length === 0) return
  const count = `${failures.length} of ${files.length} files could not be read. `
  throw new Error((files.length > 1 ? count : '') + failures[0])
}

interface Result extends Pick<Page, 'title' | 'text' | 'type' | 'description' | 'aside' | 'comments'> {
  file: string
  lang: string | null
  date: string | null
  keywords: string[]
}

function describe(file: string, page: Page): Result {
  const { title, text, type, description, aside, comments } = page
  const date = page.date === undefined ? null : new Date(page.date).toISOString()
  const keywords = extractKeywords(page)
  return { file, title, text, lang: page.lang ?? null, date, keywords, type, description, aside, comments }
}

function forPeople({ file, title, lang, date, keywords, text }: Result): string {
  const fields = Object.entries({ file, title, lang, date, keywords: keywords.join(', ') })
  const header = fields
    .filter(([, value]) => value)
    .map(([name, value]) => `${`${name}:`.padEnd(10)}${value}`)
  return [...header, '', text, ''].join('\n')
}
