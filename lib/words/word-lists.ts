import type { z } from 'zod'
import { fold } from '../text/fold.ts'
import {
  type StopWord,
  type SynonymGroup,
  stopWord,
  synonymGroup,
  type UserWord,
  userWord,
} from './entries.ts'

/** One of the operator's lists: what its entries are, and how a file writes them. */
export interface WordList<Entry> {
  name: 'words' | 'stop-words' | 'synonyms'
  /** What one entry is called in messages. */
  noun: string
  schema: z.ZodType<Entry>
  /** Entries with one key are the same entry. */
  key(entry: Entry): string
  /** The names that a spreadsheet may give each column, and the column that every header has. */
  columns: RegExp[]
  keyColumn: number
  /** The entries of a line, not yet validated. */
  parse(line: string): unknown[]
  format(entry: Entry): string
}

const CELL = /\s*"((?:[^"]|"")*)"\s*(?=[\t,;|，；、]|$)|((?:\\.|[^\t,;|，；、])+)/g

/** The filled cells of a line, whichever separator it uses. Both CSV's quotes and Solr's backslash escape one. */
export function cellsOf(line: string): string[] {
  return [...line.matchAll(CELL)]
    .map(([, quoted, plain]) => (quoted?.replaceAll('""', '"') ?? plain.replace(/\\(.)/g, '$1')).trim())
    .filter((cell) => cell !== '')
}

const NUMBER = /^[-+]?\d[\d,. ]*(e[-+]?\d+)?$/i
/** `word frequency tag`, the last two optional. A Latin word after Latin text is more of the word, not its tag. */
const JIEBA_LINE =
  /^(.+?)(?:\s+([-+]?[\d０-９][\d０-９,.]*))?(?:(?<=\s[\d,.]+|[^\0-\u024f])\s+([a-zａ-ｚ]+)|\s+(n[rstz]?|[vad]|eng))?$/i
/** What jieba's own list gives its rarest words. */
const LEAST_FREQUENCY = 3
/** No valid line is longer, and the pattern above is quadratic in the spaces of one that is. */
const LONGEST_JIEBA_LINE = 300

function parseUserWord(line: string): unknown[] {
  const cells = cellsOf(line)
  const spaced =
    cells.length === 1 && cells[0].length <= LONGEST_JIEBA_LINE ? JIEBA_LINE.exec(cells[0]) : null
  const [word, ...others] = spaced?.slice(1).filter(Boolean) ?? cells
  const rest = others.map((cell) => cell.normalize('NFKC'))
  const number = rest.find((cell) => NUMBER.test(cell))
  const tag = rest.filter((cell) => cell !== number).join(' ')
  // 1.000 is a thousand in much of the world and one in the rest: as text it fails validation.
  const frequency = number && !/\.\d{3}$/.test(number) ? Number(number.replace(/[, ](?=\d{3})/g, '')) : number
  return [{ word, frequency, tag: tag.toLowerCase() || null }]
}

export const USER_WORDS: WordList<UserWord> = {
  name: 'words',
  noun: 'user word',
  schema: userWord,
  key: ({ word }) => fold(word),
  columns: [
    /^(words?|terms?|词[语条汇]?|单词)$/,
    /^(freq(uency)?|count|weight|词频|频[率次]|权重)$/,
    /^(tag|pos|part of speech|词性)$/,
  ],
  keyColumn: 0,
  parse: parseUserWord,
  // Without a frequency, the 10 of "windows 10" would be read back as one.
  format: ({ word, frequency, tag }) =>
    [word, frequency ?? (/\s/.test(word) || (tag && /[\0-\u024f]$/.test(word)) ? LEAST_FREQUENCY : null), tag]
      .filter((field) => field !== null)
      .join(' '),
}

export const STOP_LIST: WordList<StopWord> = {
  name: 'stop-words',
  noun: 'stop word',
  schema: stopWord,
  key: ({ word }) => fold(word),
  columns: [/^((stop[ _]?)?words?|停[用止]词|词语)$/],
  keyColumn: 0,
  // In Snowball's lists, which Solr ships, a bar starts a comment. Signs are never searched for anyway.
  parse: (line) =>
    cellsOf(line.replace(/(^|\s)\|.*/, ''))
      .filter((word) => /[\p{L}\p{N}]/u.test(word))
      .map((word) => ({ word })),
  format: ({ word }) => word,
}

/** Chinese words are often listed with only spaces between them. */
function synonymsOf(side: string): string[] {
  return cellsOf(side).flatMap((cell) => (/^[\p{sc=Han}\s]+$/u.test(cell) ? cell.split(/\s+/) : cell))
}

function parseSynonyms(line: string): unknown[] {
  const cells = cellsOf(line)
  // A spreadsheet that held whole lines in one column saves each in quotes.
  const [words, ...rest] = (cells.length === 1 && line.startsWith('"') ? cells[0] : line).split(/(?<!\\)=>/)
  if (rest.length === 0) return [{ words: synonymsOf(words) }]
  const replacements = synonymsOf(rest[0])
  return [
    {
      words: synonymsOf(words),
      replacements: rest.length === 1 && replacements.length > 0 ? replacements : null,
    },
  ]
}

const solrTerms = (words: string[]): string =>
  words.map((word) => word.replace(/[\\,;|，；、"=]|^#/g, '\\$&')).join(', ')
const sortedTerms = (words: string[]): string => solrTerms([...new Set(words.map(fold))].sort())

export const SYNONYMS: WordList<SynonymGroup> = {
  name: 'synonyms',
  noun: 'synonym group',
  schema: synonymGroup,
  key: ({ words, replacements }) => `${sortedTerms(words)} => ${sortedTerms(replacements)}`,
  columns: [/^(words?|terms?|[原主]?词语?)$/, /^(synonyms?|[同近]义词)[ _]?\d*$/],
  keyColumn: 1,
  parse: parseSynonyms,
  format: ({ words, replacements }) =>
    [words, replacements]
      .filter(({ length }) => length > 0)
      .map(solrTerms)
      .join(' => '),
}
