import { NO_NODE, ROOT, standardDictionary } from './dictionary.ts'
import { syllablesOf, syllableTable } from './pinyin.ts'
import type { Vocabulary } from './vocabulary.ts'

/** The commonest dictionary words with these initials that are looked for in the index. */
const WORDS_TRIED = 50

const charactersByInitial = new Map<string, string[]>()

function charactersWith(initial: string): string[] {
  const characters = charactersByInitial.get(initial) ?? [
    ...new Set(
      [...syllableTable()]
        .flatMap(([syllable, characters]) => (syllable[0] === initial ? characters : []))
        .filter((character) => standardDictionary().has(character)),
    ),
  ]
  charactersByInitial.set(initial, characters)
  return characters
}

/** Reads `bjdx` as 北京大学: the dictionary's words with these initials that the index holds, commonest first. */
export function fromInitials(letters: string, vocabulary: Vocabulary): string[] {
  if (!/^[a-z]+$/.test(letters)) return []
  const dictionary = standardDictionary()
  let paths = [{ word: '', node: ROOT }]
  for (const letter of letters) {
    const characters = charactersWith(letter)
    const longer: typeof paths = []
    for (const path of paths) {
      for (const character of characters) {
        const node = dictionary.step(path.node, character.charCodeAt(0))
        if (node !== NO_NODE) longer.push({ word: path.word + character, node })
      }
    }
    paths = longer
  }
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
