import { innerWords } from '../text/query-words.ts'
import { STOP_WORDS } from '../text/stop-words.ts'
import { stemOf } from '../text/terms.ts'
import { NEXT_CHARACTER, tokenize, WORD } from '../text/tokenize.ts'
import { all, any, type Condition, hasTerm } from './condition.ts'
import { fullMatch, type Plan, type QueryWord } from './plan.ts'
import { phraseOf } from './plan-phrase.ts'

/** Pages with any of the words. */
export function unionMatch(plan: Plan): Condition {
  if (plan.words.length <= 1) return fullMatch(plan)
  return all([...plan.required, any(plan.words.map((word) => word.condition))])
}

/** The words inside a longer one: 北京 in 北京大学, `apt` in `apt-get`. Never a lone character or a number. */
function partsOf({ text, condition }: QueryWord): Condition[] {
  if (condition.kind !== 'phrase' || condition.terms.length === 1) return []
  const tokens = tokenize(text)
  if (tokens[1]?.kind === NEXT_CHARACTER)
    return innerWords(text).map((word) => phraseOf(tokenize(word), false, false))
  return tokens
    .filter((token) => token.kind === WORD && /\p{L}{2}/u.test(token.text) && !STOP_WORDS.has(token.text))
    .map((token) => hasTerm(stemOf(token.text)))
}

const isQuotation = (condition: Condition): boolean => condition.kind === 'phrase' && !condition.inTitle

/**
 * Pages worth listing after the full matches: those with a word, a word inside one, or what was quoted.
 * Full matches meet it too.
 */
export function partialMatch(plan: Plan): Condition {
  if (plan.required.some(isQuotation)) return all(plan.required)
  const strong = plan.words.filter((word) => !word.isFragment)
  if (strong.length === 0) return fullMatch(plan)
  return all([...plan.required, any(strong.flatMap((word) => [word.condition, ...partsOf(word)]))])
}
