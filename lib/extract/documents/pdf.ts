import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { getDocument, PDFDateString, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs'
import type { TextItem } from 'pdfjs-dist/types/src/display/api.js'
import type { Content } from './content.ts'
import { encrypted, UnreadableError } from './unreadable.ts'

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')).replaceAll('\\', '/')
/** A line that reaches this share of the page's longest was ended by the margin and not by its author. */
const FULL_LINE = 0.6
const LETTER_SPACED = /(?<=(?:^|\s)\p{sc=Han}) (?=\p{sc=Han}(?:\s|$))/gu
const UNSPACED_SCRIPT = /[\u2e80-\u9fff\uff00-\uffef]/

interface Row {
  text: string
  width: number
  height: number
}

/** Stops after `limit` characters. */
export async function readPdf(bytes: Uint8Array, limit: number): Promise<Content> {
  const task = getDocument({
    data: new Uint8Array(bytes),
    // Chinese and Japanese fonts that are not embedded give no text without these tables.
    cMapUrl: `${PDFJS}/cmaps/`,
    standardFontDataUrl: `${PDFJS}/standard_fonts/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  })
  try {
    const pdf = await task.promise.catch((error) => {
      throw error.name === 'PasswordException' ? encrypted() : error
    })
    let text = ''
    const hrefs: string[] = []
    for (let number = 1; number <= pdf.numPages && text.length < limit; number++) {
      const page = await pdf.getPage(number)
      text += `${paragraphsOf(rowsOf((await page.getTextContent()).items as TextItem[]))}\n`
      for (const { url } of await page.getAnnotations()) if (url) hrefs.push(url)
      page.cleanup()
    }
    if (!text.trim())
      throw new UnreadableError('scanned', 'The PDF has no text, only pictures such as scanned pages.')
    const info = (await pdf.getMetadata()).info as { Title?: string; CreationDate?: string }
    const created = PDFDateString.toDateObject(info.CreationDate ?? '')?.toISOString()
    return { type: 'pdf', text, title: info.Title, created, hrefs }
  } finally {
    await task.destroy()
  }
}

function rowsOf(items: TextItem[]): Row[] {
  const rows: Row[] = [{ text: '', width: 0, height: 0 }]
  for (const { str, width, height, hasEOL } of items) {
    const row = rows[rows.length - 1]
    row.text += str
    row.width += width
    if (str.trim()) row.height = Math.max(row.height, height)
    if (hasEOL) rows.push({ text: '', width: 0, height: 0 })
  }
  return rows
    .map((row) => ({ ...row, text: row.text.trim().replace(LETTER_SPACED, '') }))
    .filter((row) => row.text)
}

/** Joins wrapped lines, so that a word which the margin cut in two can be found. */
function paragraphsOf(rows: Row[]): string {
  const widths = rows.map((row) => row.width).sort((a, b) => a - b)
  // Not the very longest, which on a page of two columns is a heading across both.
  const full = FULL_LINE * widths[Math.floor(widths.length * 0.75)]
  return rows
    .map(({ text, width, height }, at) => {
      const next = rows[at + 1]
      if (!next || width < full || Math.abs(next.height - height) > 0.15 * height) return `${text}\n`
      if (/[a-z]-$/.test(text) && /^[a-z]/.test(next.text)) return text.slice(0, -1)
      return UNSPACED_SCRIPT.test(text.slice(-1) + next.text[0]) ? text : `${text} `
    })
    .join('')
}
