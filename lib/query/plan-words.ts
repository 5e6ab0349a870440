import { fold } from '../text/fold.ts'
import type { Lexicon } from '../text/lexicon.ts'
import { queryWords } from '../text/query-words.ts'
import { COMPOUND, NEXT_CHARACTER, type Token, tokenize, WORD } from '../text/tokenize.ts'

/** One word of unquoted text. Words joined by a hyphen or the like, as `apt-get`, are one. */
export interface TypedWord {
  /** Folded. */
  text: string
  tokens: Token[]
  isStopWord: boolean
  /** It was cut out of a longer run of ideographs. */
  isCut: boolean
}

const JOINER = /^(?:[-_./@'’]|::)?$/
const APOSTROPHE = /['’]/

const isIdeograph = (token: Token): boolean => token.kind !== WORD && token.kind !== COMPOUND

export function typedWords(typed: string, lexicon: Lexicon): TypedWord[] {
  const tokens = tokenize(typed)
  const words: TypedWord[] = []
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    if (isIdeograph(tokens[from])) {
      while (to < tokens.length && tokens[to].kind === NEXT_CHARACTER) to++
      addRun(tokens.slice(from, to), lexicon, words)
    } else {
      while (to < tokens.length && isJoined(typed, tokens[to - 1], tokens[to])) to++
      words.push(spacedWord(typed, to - from === tokens.length ? tokens : tokens.slice(from, to), lexicon))
    }
  }
  return words
}

function isJoined(typed: string, before: Token, token: Token): boolean {
  if (isIdeograph(token)) return false
  const between = typed.slice(before.end, token.start)
  return JOINER.test(between.normalize('NFKC')) && !(token.text === 's' && APOSTROPHE.test(between))
}

function spacedWord(typed: string, tokens: Token[], lexicon: Lexicon): TypedWord {
  const first = tokens[0]
  const text =
    tokens.length === 1
      ? first.text
      : fold(typed.slice(first.start, Math.max(...tokens.map(({ end }) => end))))
  // In capitals it is a name: WHO, IT.
  const isStopWord = lexicon.isStopWord(text) && !/^[A-Z]{2,3}$/.test(typed.slice(first.start, first.end))
  return { text, tokens, isStopWord, isCut: false }
}

function addRun(tokens: Token[], lexicon: Lexicon, words: TypedWord[]): void {
  let run = ''
  for (const token of tokens) run += token.text
  const texts = queryWords(run, lexicon)
  let to = 0
  for (const text of texts) {
    const from = to
    for (let length = 0; length < text.length; to++) length += tokens[to].text.length
    words.push({
      text,
      tokens: tokens.slice(from, to),
      isStopWord: lexicon.isStopWord(text),
      isCut: texts.length > 1,
    })
  }
}
