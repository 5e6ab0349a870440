import { strFromU8, unzipSync } from 'fflate'
import { Parser } from 'htmlparser2'
import type { Content } from './content.ts'
import { encrypted, UnreadableError } from './unreadable.ts'

/** Bytes of XML in one file once unpacked. A 3,000-page Word file has about 100 MB. */
const MAX_UNPACKED = 256 * 1024 * 1024
const WORD_PARTS = /^word\/(?:document|footnotes|endnotes|header|footer|diagrams\/data)\d*\.xml$/
const SLIDE_PARTS = /^ppt\/(?:slides\/slide|notesSlides\/notesSlide|diagrams\/data)\d+\.xml$/
const OPEN_DOCUMENT_TYPES: Record<string, string> = { text: 'odt', spreadsheet: 'ods', presentation: 'odp' }

/** Which elements of an XML vocabulary matter, by their names without a prefix. */
interface Vocabulary {
  /** Only text directly in one of these is read; without it, all text is. */
  runs?: string[]
  /** Each end of these parts lines. */
  lines: string[]
  spaces: string[]
  skipped: string[]
}

const OFFICE_OPEN_XML: Vocabulary = {
  runs: ['t'],
  lines: ['p', 'br', 'cr'],
  spaces: ['tab'],
  // A text box is stored twice, the second time for old readers. `fld` is a slide's number or date.
  skipped: ['Fallback', 'moveFrom', 'rt', 'fld'],
}
const OPEN_DOCUMENT: Vocabulary = {
  lines: ['p', 'h', 'line-break', 'title', 'desc'],
  spaces: ['s', 'tab'],
  skipped: [
    'automatic-styles',
    'tracked-changes',
    'binary-data',
    'note-citation',
    'scripts',
    'creator',
    'date',
  ],
}

/** Reads Word, PowerPoint, Excel and OpenDocument files, which are all XML in a zip archive. */
export async function readZipped(bytes: Uint8Array): Promise<Content> {
  const names = namesIn(bytes)
  const parts = (pattern: RegExp): string[] => unpack(bytes, pattern)
  const properties = parts(/^(?:docProps\/core|meta)\.xml$/).join('')
  const about = {
    title: property(properties, 'title'),
    created: property(properties, 'created', 'creation-date'),
  }
  const office = (pattern: RegExp): string =>
    parts(pattern)
      .map((xml) => textOf(xml, OFFICE_OPEN_XML))
      .join('\n')
  if (names.some((name) => WORD_PARTS.test(name))) {
    const text = `${office(/^word\/document\d*\.xml$/)}\n${office(new RegExp(`(?!word/document)${WORD_PARTS.source}`))}`
    return { ...about, type: 'docx', text, comments: office(/^word\/comments\.xml$/) }
  }
  if (names.includes('ppt/presentation.xml')) return { ...about, type: 'pptx', text: office(SLIDE_PARTS) }
  if (names.includes('xl/workbook.xml'))
    return (await import('./spreadsheet.ts')).readSpreadsheet(bytes, 'xlsx')
  const type = OPEN_DOCUMENT_TYPES[parts(/^mimetype$/)[0]?.match(/opendocument\.([a-z]+)/)?.[1] ?? '']
  if (!type) throw new UnreadableError('unsupported', 'The file is a zip archive, not a document.')
  if (parts(/^META-INF\/manifest\.xml$/)[0]?.includes('encryption-data')) throw encrypted()
  return { ...about, type, text: textOf(parts(/^content\.xml$/).join(''), OPEN_DOCUMENT) }
}

function namesIn(bytes: Uint8Array): string[] {
  const names: string[] = []
  let size = 0
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      names.push(name)
      if (name.endsWith('.xml')) size += originalSize
      return false
    },
  })
  if (size <= MAX_UNPACKED) return names
  throw new UnreadableError('too-large', `The file unpacks to more than ${MAX_UNPACKED / 2 ** 20} MB.`)
}

/** Slides come before their notes, and slide 2 before slide 10. */
function unpack(bytes: Uint8Array, pattern: RegExp): string[] {
  const rank = (name: string): string => (name.startsWith('ppt/slides/') ? name : `z${name}`)
  return Object.entries(unzipSync(bytes, { filter: ({ name }) => pattern.test(name) }))
    .sort(([a], [b]) => rank(a).localeCompare(rank(b), 'en', { numeric: true }))
    .map(([, xml]) => strFromU8(xml))
}

function property(xml: string, ...runs: string[]): string {
  return textOf(xml, { runs, lines: [], spaces: [], skipped: [] })
}

function textOf(xml: string, { runs, lines, spaces, skipped }: Vocabulary): string {
  const pieces: string[] = []
  const local = (tag: string): string => tag.slice(tag.indexOf(':') + 1)
  let skipDepth = 0
  let inRun = !runs
  const cross = (name: string, isStart: boolean): void => {
    if (skipped.includes(name)) skipDepth += isStart ? 1 : -1
    else if (runs?.includes(name)) inRun = isStart
    else if (lines.includes(name)) pieces.push('\n')
    else if (spaces.includes(name)) pieces.push(' ')
  }
  new Parser(
    {
      onopentagname: (tag) => cross(local(tag), true),
      onclosetag: (tag) => cross(local(tag), false),
      ontext: (text) => inRun && skipDepth === 0 && pieces.push(text),
    },
    { xmlMode: true },
  ).end(xml)
  return pieces.join('')
}
