import type { Condition, Phrase } from '../query/condition.ts'
import { type Clause, parseQuery } from '../query/parse.ts'
import { type Plan, planQuery } from '../query/plan.ts'
import { classify, IDEOGRAPH, KIND_SHIFT } from '../text/fold.ts'
import type { Lexicon } from '../text/lexicon.ts'

/** A query, read once for all the steps of a search. */
export interface Reading {
  typed: string
  plan: Plan
  /** The words that are asked for, as typed and in order, without filters, exclusions or operators. */
  wanted: string
}

export function readQuery(query: string, lexicon?: Lexicon): Reading {
  return {
    typed: query,
    plan: planQuery(query, lexicon),
    wanted: parseQuery(query).flatMap(wantedIn).join(' '),
  }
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
