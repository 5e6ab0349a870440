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
  /** It was cut out of a longer run of ideographs, or is ideographs glued to a word or a number. */
  isCut: boolean
}

const JOINER = /^(?:[-_./@'’]|::)?$/
const APOSTROPHE = /['’]/

const isIdeograph = (token: Token): boolean => token.kind !== WORD && token.kind !== COMPOUND

const touches = (before?: Token, after?: Token): boolean =>
  before !== undefined && before.end === after?.start

export function typedWords(typed: string, lexicon: Lexicon): TypedWord[] {
  const tokens = tokenize(typed)
  const words: TypedWord[] = []
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    if (isIdeograph(tokens[from])) {
      while (to < tokens.length && tokens[to].kind === NEXT_CHARACTER) to++
      const isGlued = touches(tokens[from - 1], tokens[from]) || touches(tokens[to - 1], tokens[to])
      addRun(tokens.slice(from, to), isGlued, lexicon, words)
    } else {
      while (to < tokens.length && isJoined(typed, tokens[to - 1], tokens[to])) to++
      words.push(spacedWord(typed, to - from === tokens.length ? tokens : tokens.slice(from, to), lexicon))
    }
  }
  return words.length > 1 ? withLetterWords(words) : words
}

/** A letter glued to Chinese is a name, never the article: 维生素A. With one ideograph it makes one word: A股, U盘. */
function withLetterWords(words: readonly TypedWord[]): TypedWord[] {
  const joined: TypedWord[] = []
  for (let at = 0; at < words.length; at++) {
    const [before, word, after] = [words[at - 1], words[at], words[at + 1]]
    const isLetter = /^[a-z]$/.test(word.text)
    const opens = isLetter && touches(word.tokens[0], after?.tokens[0])
    if (opens && after.tokens.length === 1 && !after.isStopWord) {
      const tokens = [...word.tokens, ...after.tokens]
      joined.push({ text: word.text + after.text, tokens, isStopWord: false, isCut: false })
      at++
    } else if (opens || (isLetter && touches(before?.tokens.at(-1), word.tokens[0]))) {
      joined.push({ ...word, isStopWord: false, isCut: true })
    } else joined.push(word)
  }
  return joined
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
  // In capitals it is a name: WHO, IT. AND only says what a space does.
  const isStopWord =
    lexicon.isStopWord(text) && !/^(?!AND)[A-Z]{2,3}$/.test(typed.slice(first.start, first.end))
  return { text, tokens, isStopWord, isCut: false }
}

function addRun(tokens: Token[], isGlued: boolean, lexicon: Lexicon, words: TypedWord[]): void {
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
      isCut: isGlued || texts.length > 1,
    })
  }
}
