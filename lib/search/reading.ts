import type { Condition, Phrase } from '../query/condition.ts'
import { type Clause, parseQuery } from '../query/parse.ts'
import { type Plan, planQuery } from '../query/plan.ts'
import { phraseOf } from '../query/plan-phrase.ts'
import { classify, IDEOGRAPH, KIND_SHIFT } from '../text/fold.ts'
import type { Lexicon } from '../text/lexicon.ts'
import type { Term } from '../text/terms.ts'
import { tokenize } from '../text/tokenize.ts'

/** A query, read once for all the steps of a search. */
export interface Reading {
  typed: string
  plan: Plan
  /** The words that are asked for, as typed and in order, without filters, exclusions or operators. */
  wanted: string
  /** Those words side by side, if they are few and a stop word is among them: `group by`, `vitamin a`. */
  expression?: Phrase
}

/** A longer query is a question, whose wording a page need not share. */
const MAX_EXPRESSION_WORDS = 4

export function readQuery(query: string, lexicon?: Lexicon): Reading {
  const plan = planQuery(query, lexicon)
  const wanted = parseQuery(query).flatMap(wantedIn).join(' ')
  return { typed: query, plan, wanted, expression: expressionOf(wanted, plan) }
}

function expressionOf(wanted: string, { words, terms }: Plan): Phrase | undefined {
  const parts = wanted.split(' ')
  if (words.length === 0 || parts.length < 2 || parts.length > MAX_EXPRESSION_WORDS) return undefined
  const phrase = phraseOf(tokenize(wanted), false, false)
  const isPassedOver = (term: Term): boolean => !terms.some((planned) => planned.term === term)
  return !phrase.terms.some(isIdeographic) && phrase.terms.some(isPassedOver) ? phrase : undefined
}

function wantedIn(clause: Clause): string[] {
  switch (clause.kind) {
    case 'text':
    case 'quoted':
      return [clause.text]
    case 'intitle':
      return wantedIn(clause.of)
    case 'group':
    case 'either':
      return clause.of.flatMap(wantedIn)
    default:
      return []
  }
}

/** The phrases whose presence helps to meet a condition. */
export function phrasesIn(condition: Condition): Phrase[] {
  if (condition.kind === 'phrase') return [condition]
  return condition.kind === 'all' || condition.kind === 'any' ? condition.of.flatMap(phrasesIn) : []
}

export const isIdeographic = (text: string): boolean =>
  classify(text.codePointAt(0) ?? 0) >> KIND_SHIFT === IDEOGRAPH
