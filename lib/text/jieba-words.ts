import { NO_NODE, ROOT, standardDictionary } from './dictionary.ts'
import { likeliestCuts } from './likeliest-path.ts'
import { guessWords } from './unknown-words.ts'

// jieba's two cuts, over its own data. Its native build gives the same words, for 240 MB in every thread.

/** The likeliest dictionary words of a run of ideographs, with guesses where characters are left over. */
export function jiebaWords(run: string): string[] {
  const words: string[] = []
  let [strays, start] = [0, 0]
  const addStrays = (): void => {
    if (start - strays === 1) words.push(run[strays])
    else if (start > strays) for (const word of guessWords(run.slice(strays, start))) words.push(word)
  }
  for (const end of likeliestCuts(standardDictionary(), run)) {
    if (end - start > 1) {
      addStrays()
      words.push(run.slice(start, end))
      strays = end
    }
    start = end
  }
  addStrays()
  return words
}

/** Every dictionary word of two characters or more in a run, overlaps included, in order. */
export function dictionaryWords(run: string): string[] {
  const dictionary = standardDictionary()
  const words: string[] = []
  for (let start = 0; start < run.length; start++) {
    for (let end = start, node = ROOT; end < run.length; end++) {
      node = dictionary.step(node, run.charCodeAt(end))
      if (node === NO_NODE) break
      if (end > start && dictionary.frequencyAt(node) > 0) words.push(run.slice(start, end + 1))
    }
  }
  return words
}
