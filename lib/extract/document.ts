import { unescape as percentDecode } from 'node:querystring'
import { stripVTControlCharacters } from 'node:util'
import { decode } from './charset.ts'
import { parseDate } from './date.ts'
import { robotsDirectives } from './directives.ts'
import type { Content } from './documents/content.ts'
import { UnreadableError } from './documents/unreadable.ts'
import { formatOf } from './format.ts'
import { languageOf } from './language.ts'
import { MAX_SIDE_TEXT, MAX_TEXT, MAX_TITLE } from './limits.ts'
import { resolveLinks, resolver } from './links.ts'
import type { Page, Resource } from './page.ts'
import { closeUp, detach, tidy, tidyLines } from './strings.ts'

const PLACEHOLDER_TITLE =
  /^(?:microsoft |untitled|slide ?\d|(?:powerpoint )?presentation|幻灯片|无标题)|演示文稿|\.\w{3,4}$/i
const WORD = /\p{sc=Han}{1,2}|[\p{L}\p{N}]+/gu
/** A first line that is longer is a paragraph, and is cut here. */
const FIRST_LINE_LENGTH = 100
/** What heads a page without naming it: a page number, "附件1". */
const NO_TITLE = /^(?:\P{L}*\p{L}?\P{L}*|附[件表录]\P{L}*[一二三四五]?\P{L}*|page \d.*)$/iu

/** Reads anything but HTML, on the calling thread and with no limit of time or memory. */
export async function readDocument(resource: Resource): Promise<Page> {
  const content = await parse(resource).catch((error) => {
    if (error instanceof UnreadableError || error?.code === 'ERR_MODULE_NOT_FOUND') throw error
    throw new UnreadableError(
      'broken',
      `The file is damaged: ${tidy(error?.message ?? String(error)).slice(0, 200)}`,
    )
  })
  const text = detach(tidyLines(content.text.slice(0, 2 * MAX_TEXT)), MAX_TEXT)
  const references = (content.hrefs ?? []).map((href) => ({
    href,
    text: '',
    nofollow: false,
    kind: 'anchor' as const,
  }))
  return {
    type: content.type,
    title: detach(titleOf(closeUp(tidy(content.title ?? '')), text, resource.url), MAX_TITLE),
    text,
    aside: '',
    comments: detach(tidyLines(content.comments ?? ''), MAX_SIDE_TEXT),
    description: '',
    lang: languageOf(text),
    date: parseDate(content.created ?? ''),
    links: resolveLinks(references, resolver(resource.url, undefined, 'utf-8')),
    ...robotsDirectives(undefined),
    needsScript: false,
  }
}

/** Each parser loads when it is first needed: together they take most of a second. */
async function parse(resource: Resource): Promise<Content> {
  const { bytes, contentType } = resource
  const format = formatOf(resource)
  if (format !== 'document') {
    const { text } = decode(bytes, contentType, false)
    if (/\0.*\0/s.test(text.slice(0, 1024)))
      throw new UnreadableError('unsupported', 'The file is binary, not text.')
    if (format === 'md') return (await import('./markdown.ts')).readMarkdown(text)
    return { type: 'txt', text: stripVTControlCharacters(text) }
  }
  const start = Buffer.from(bytes.subarray(0, 1024)).toString('latin1')
  if (start.startsWith('PK')) return (await import('./documents/zipped.ts')).readZipped(bytes)
  if (start.startsWith('\xd0\xcf')) return (await import('./documents/compound.ts')).readCompound(bytes)
  if (start.startsWith('{\\rtf')) return (await import('./documents/rtf.ts')).readRtf(bytes)
  if (start.includes('%PDF-')) return (await import('./documents/pdf.ts')).readPdf(bytes, MAX_TEXT)
  throw new Error(bytes.length === 0 ? 'it is empty.' : 'it does not start as a document of its type does.')
}

/** A stated title is often left over from the file that this one was copied from, so the text must bear it out. */
function titleOf(stated: string, text: string, url: string): string {
  const head = text.slice(0, 10_000)
  const words = stated.slice(0, MAX_TITLE).toLowerCase().match(WORD) ?? []
  const borneOut = words.filter((word) => head.toLowerCase().includes(word))
  if (borneOut.length > words.length / 2 && !PLACEHOLDER_TITLE.test(stated)) return stated
  const line = head.split('\n', 10).find((line) => !NO_TITLE.test(line.slice(0, FIRST_LINE_LENGTH)))
  if (!line) return tidy(percentDecode(url.split(/[?#]/)[0].split('/').pop() ?? ''))
  return line.length > FIRST_LINE_LENGTH ? `${line.slice(0, FIRST_LINE_LENGTH).replace(/ \w*$/, '')}…` : line
}
