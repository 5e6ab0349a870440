import { NO_NODE, ROOT, standardDictionary } from './dictionary.ts'
import { syllablesOf, syllableTable } from './pinyin.ts'
import type { Vocabulary } from './vocabulary.ts'

/** The commonest dictionary words with these initials that are looked for in the index. */
const WORDS_TRIED = 50

const unitsByInitial = new Map<string, Uint16Array>()

function unitsWith(initial: string): Uint16Array {
  let units = unitsByInitial.get(initial)
  if (!units) {
    const all = [...syllableTable()].flatMap(([syllable, characters]) =>
      syllable[0] === initial ? characters : [],
    )
    const known = new Set(all.filter((character) => standardDictionary().has(character)))
    units = Uint16Array.from(known, (character) => character.charCodeAt(0))
    unitsByInitial.set(initial, units)
  }
  return units
}

/** The beginning of some dictionary word. */
interface Path {
  word: string
  node: number
}

function extended(paths: Path[], initial: string): Path[] {
  const dictionary = standardDictionary()
  const units = unitsWith(initial)
  const longer: Path[] = []
  for (const { word, node } of paths) {
    for (let at = 0; at < units.length; at++) {
      const next = dictionary.step(node, units[at])
      if (next !== NO_NODE) longer.push({ word: word + String.fromCharCode(units[at]), node: next })
    }
  }
  return longer
}

/** Two initials try every pair of a thousand characters, which is most of the work. */
const pathsByInitials = new Map<string, Path[]>()

function startsWith(initials: string): Path[] {
  const paths = pathsByInitials.get(initials) ?? [...initials].reduce(extended, [{ word: '', node: ROOT }])
  pathsByInitials.set(initials, paths)
  return paths
}

/** Reads `bjdx` as 北京大学: the dictionary's words with these initials that the index holds, commonest first. */
export function fromInitials(letters: string, vocabulary: Vocabulary): string[] {
  if (!/^[a-z]+$/.test(letters)) return []
  const dictionary = standardDictionary()
  const paths = [...letters.slice(2)].reduce(extended, startsWith(letters.slice(0, 2)))
  return paths
    .filter(({ node }) => dictionary.frequencyAt(node) > 0)
    .sort((a, b) => dictionary.frequencyAt(b.node) - dictionary.frequencyAt(a.node))
    .slice(0, WORDS_TRIED)
    .filter(({ word }) => syllablesOf(word).every((syllable, at) => syllable[0] === letters[at]))
    .map(({ word }) => ({ word, documents: vocabulary.count(word) }))
    .filter(({ documents }) => documents > 0)
    .sort((a, b) => b.documents - a.documents)
    .map(({ word }) => word)
}
