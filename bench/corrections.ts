// How often the first correction is the word that was meant, and what it costs, on an index of real pages.
// npm run bench -- corrections [--show]
import { hash } from 'node:crypto'
import { join } from 'node:path'
import { openSearcher, writeSegment } from '../lib/engine.ts'
import { vocabularyOf } from '../lib/search/index-vocabulary.ts'
import { corrections } from '../lib/text/corrections.ts'
import { HAN_RUNS } from '../lib/text/han.ts'
import { jieba } from '../lib/text/jieba.ts'
import { syllablesOf, syllableTable } from '../lib/text/pinyin.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { percent, readData } from './language/data.ts'

const WORDS = 300
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'

const lot = (text: string, below: number): number => hash('md5', text, 'buffer').readUInt32BE() % below

/** A letter added, replaced, left out or swapped with the next. */
function withSlip(word: string): string {
  const [at, letter] = [lot(word, word.length - 1), LETTERS[lot(`${word}1`, LETTERS.length)]]
  const tail = word.slice(at)
  const slips = [letter + tail, letter + tail.slice(1), tail.slice(1), tail[1] + tail[0] + tail.slice(2)]
  return word.slice(0, at) + slips[lot(`${word}2`, slips.length)]
}

/** One character replaced by the commonest other one with its sound, as an input method would offer. */
function withHomophone(word: string): string {
  const at = lot(word, word.length)
  const others = (syllableTable().get(syllablesOf(word)[at]) ?? []).filter(
    (other) => other !== word[at] && syllablesOf(other)[0] === syllablesOf(word)[at],
  )
  const [commonest = word[at]] = others.sort((a, b) => vocabulary.count(b) - vocabulary.count(a))
  return word.slice(0, at) + commonest + word.slice(at + 1)
}

const pages = readData('corpora/zh-lctt.jsonl.gz')
const path = join(tempFolder(), 'pages.seg')
await writeSegment(path, pages)
const searcher = await openSearcher([path])
const vocabulary = vocabularyOf(searcher)

// Words of titles, since those are what people search for.
const titles = pages.map(({ title }) => title).join('\n')
const drawn = (words: string[]): string[] =>
  [...new Set(words)].sort((a, b) => lot(a, 2 ** 32) - lot(b, 2 ** 32)).slice(0, WORDS)
const chinese = (titles.match(HAN_RUNS) ?? []).flatMap((run) => jieba().cut(run, false))
const [pairs, longer] = [
  drawn(chinese.filter(({ length }) => length === 2)),
  drawn(chinese.filter(({ length }) => length > 2)),
]
const english = drawn(titles.toLowerCase().match(/\b[a-z]{5,}\b/g) ?? [])
const pinyin = (word: string): string => syllablesOf(word).join('')
const initials = (word: string): string =>
  syllablesOf(word)
    .map(([initial]) => initial)
    .join('')

const KINDS: [name: string, words: string[], mistype: (word: string) => string][] = [
  ['pinyin, two characters', pairs, pinyin],
  ['pinyin, three or more', longer, pinyin],
  ['initials, three or more', longer, initials],
  ['homophone, three or more', longer, withHomophone],
  ['English, one slip', english, withSlip],
]
console.table(
  KINDS.map(([kind, words, mistype]) => {
    // A query that has hits is never corrected.
    const cases = words
      .map((meant) => ({ meant, typed: mistype(meant) }))
      .filter(({ typed }) => vocabulary.count(typed) === 0)
    const before = process.cpuUsage()
    const offered = cases.map(({ typed }) => corrections(typed, vocabulary))
    const { user, system } = process.cpuUsage(before)
    const missed = cases.flatMap(({ meant, typed }, at) =>
      offered[at][0] === meant ? [] : `${typed}: ${offered[at][0]} for ${meant}`,
    )
    if (process.argv.includes('--show')) console.log(missed.join(', '))
    return {
      kind,
      queries: cases.length,
      'first is right': percent(cases.length - missed.length, cases.length),
      'CPU ms each': ((user + system) / 1000 / cases.length).toFixed(1),
    }
  }),
)
searcher.close()
await cleanUp()
