import { standardDictionary } from './dictionary.ts'
import type { Span } from './dictionary-cuts.ts'
import { jieba } from './jieba.ts'
import { STOP_WORDS } from './stop-words.ts'

/** After these, 把 is a measure word or starts a noun: a numeral, a demonstrative, a measure word, 的. */
const BEFORE_NOUN = /^(m|q|mq|uj|a|b)$/
const DEMONSTRATIVE = /^[这那哪每该此]/
/** In jieba's corpus 手 and 门 stand alone over 20,000 times, and the 柄 of 把柄 under 2,000. */
const FREE_NOUN_FREQUENCY = 5000

/** jieba's cut of a run of Han characters: the likeliest words, with a hidden Markov model for unknown ones. */
export function statisticalCut(run: string): Span[] {
  const words = jieba().cut(run, true)
  const spans: Span[] = []
  let start = 0
  for (const [at, word] of words.entries()) {
    const end = start + word.length
    const splits = isDisposal(words[at - 1] ?? '', word, words[at + 1] ?? '') || endsInStopWord(word)
    if (splits) spans.push([start, end - 1], [end - 1, end])
    else spans.push([start, end])
    start = end
  }
  return spans
}

/**
 * Word frequencies cannot tell the noun 把手 from the construction 把 + object + verb (把手拿开, 把门关上,
 * 把头抬起来), but the neighbours can.
 */
function isDisposal(before: string, word: string, after: string): boolean {
  if (word.length !== 2 || word[0] !== '把' || after === '') return false
  const tagOf = (text: string): string => standardDictionary().tag(text) ?? ''
  const verbFollows = /^(v|p)$/.test(tagOf(after)) || /^(v|p)$/.test(tagOf(after[0]))
  const nounExpected = BEFORE_NOUN.test(tagOf(before)) || DEMONSTRATIVE.test(before)
  const isObject = tagOf(word[1]) === 'n' && standardDictionary().frequency(word[1]) >= FREE_NOUN_FREQUENCY
  return isObject && verbFollows && !nounExpected && !/^[是有]/.test(after)
}

/** The model for unknown words tends to swallow the preposition after a name: 马云于. */
function endsInStopWord(word: string): boolean {
  return word.length > 2 && STOP_WORDS.has(word[word.length - 1]) && !standardDictionary().has(word)
}
