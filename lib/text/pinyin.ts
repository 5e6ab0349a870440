import { createRequire } from 'node:module'
import { fold } from './fold.ts'

type PinyinPro = typeof import('pinyin-pro')

let loaded: PinyinPro | undefined

/** Loaded on first use: its tables cost 16 MB. */
function pinyinPro(): PinyinPro {
  loaded ??= createRequire(import.meta.url)('pinyin-pro') as PinyinPro
  return loaded
}

/** As people type pinyin: no tones, and v for ü. */
const TYPED = { toneType: 'none', type: 'array', v: true } as const

/** A syllable for each Han character, read as its word demands (银行 is yin hang). Other runs of text stay whole. */
export function syllablesOf(text: string): string[] {
  return pinyinPro().pinyin(text, { ...TYPED, nonZh: 'consecutive' })
}

/**
 * How well `syllables` read the Han text: `usual` is the reading that we would give it, `wrong` contradicts a
 * word whose reading is on record, and `possible` differs only where we would have guessed (重写 as chong xie).
 */
export function judgeReading(text: string, syllables: readonly string[]): 'usual' | 'possible' | 'wrong' {
  let verdict: 'usual' | 'possible' = 'usual'
  let at = 0
  for (const { origin, result } of pinyinPro().segment(text, { toneType: 'none', v: true })) {
    const typed = syllables.slice(at, at + origin.length).join('')
    at += origin.length
    if (result === typed) continue
    if (origin.length > 1) return 'wrong'
    verdict = 'possible'
  }
  return verdict
}

/** The unified ideographs that every Chinese font and input method has. */
const [FIRST_HAN, LAST_HAN] = [0x4e00, 0x9fa5]

let table: Map<string, string[]> | undefined

/** Every syllable, with the simplified characters that can be read so. */
export function syllableTable(): ReadonlyMap<string, readonly string[]> {
  if (table) return table
  const characters = Array.from({ length: LAST_HAN - FIRST_HAN + 1 }, (_, at) =>
    String.fromCharCode(FIRST_HAN + at),
  ).filter((character) => fold(character) === character)
  const readings = pinyinPro().polyphonic(characters.join(''), TYPED)
  table = new Map()
  for (const [at, character] of characters.entries()) {
    // A reading without a vowel is a grunt (m, ng), which would let almost any letters pass for pinyin.
    for (const syllable of new Set(readings[at].filter((reading) => /[aeiouv]/.test(reading)))) {
      if (!table.has(syllable)) table.set(syllable, [])
      table.get(syllable)?.push(character)
    }
  }
  return table
}
