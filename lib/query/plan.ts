import { fold } from '../text/fold.ts'
import { BUILT_IN_LEXICON, type Lexicon } from '../text/lexicon.ts'
import { exactWord, type Term } from '../text/terms.ts'
import { NEXT_CHARACTER, tokenize } from '../text/tokenize.ts'
import { otherSpellings } from '../text/variants.ts'
import { all, any, type Condition, filtered, not, type Phrase } from './condition.ts'
import { type Clause, parseQuery } from './parse.ts'
import { phraseOf } from './plan-phrase.ts'
import { type TypedWord, typedWords } from './plan-words.ts'

/** A pair that spans two words shows that they stand side by side, which matters less than having them. */
const SPANNING_PAIR_WEIGHT = 0.5
/** Low enough that a page with the typed word once beats most pages with the synonym many times. */
const SYNONYM_WEIGHT = 0.4
/** The most words that a synonym's entry is looked for across, as in "new york city". */
const MAX_SYNONYM_WORDS = 4

export interface WeightedTerm {
  readonly term: Term
  /** Multiplies the term's idf. */
  readonly weight: number
  /** For a synonym, the typed word's terms: it never counts as rarer than they are. */
  readonly standsFor?: readonly Term[]
}

export interface QueryWord {
  /** Folded. For `a | b`, the alternatives with ` | ` between them. */
  readonly text: string
  readonly condition: Condition
  /** One character cut out of a longer run. Alone it is too weak to list a page. */
  readonly isFragment: boolean
}

/** What a query asks, whatever the index holds. */
export interface Plan {
  /** What scores. A term may be listed more than once. */
  readonly terms: WeightedTerm[]
  /** A full match has all of these, a partial match some. */
  readonly words: QueryWord[]
  /** Every match meets these: quotations, exclusions and filters. */
  readonly required: Condition[]
}

const isEmpty = ({ words, required }: Plan): boolean => words.length === 0 && required.length === 0

/** A plan that asks nothing matches nothing. */
export function fullMatch(plan: Plan): Condition {
  if (isEmpty(plan)) return any([])
  return all(plan.required.concat(plan.words.map((word) => word.condition)))
}

class Planner {
  constructor(
    private readonly lexicon: Lexicon,
    private readonly keepsStopWords: boolean,
    private readonly inTitle: boolean,
    readonly plan: Plan = { terms: [], words: [], required: [] },
  ) {}

  addAll(clauses: readonly Clause[]): this {
    for (let at = 0; at < clauses.length; ) {
      const taken = this.lexicon.longestWord > 0 ? this.addSynonymEntry(clauses, at) : 0
      if (taken === 0) this.add(clauses[at])
      at += taken || 1
    }
    return this
  }

  private add(clause: Clause): void {
    switch (clause.kind) {
      case 'text':
        this.addWords(typedWords(clause.text, this.lexicon))
        break
      case 'quoted':
        this.addQuotation(clause.text)
        break
      case 'filter':
        this.plan.required.push(filtered(clause.filter))
        break
      case 'group':
        this.addAll(clause.of)
        break
      case 'either':
        this.addEither(clause.of)
        break
      case 'intitle': {
        const inner = this.nested(clause.of, true, this.plan.terms)
        if (!isEmpty(inner)) this.plan.required.push(fullMatch(inner))
        break
      }
      case 'without':
        this.addExclusion(clause.of)
    }
  }

  /** Plans a clause on its own. Stop words count in it only if it has nothing else. */
  private nested(clause: Clause, inTitle: boolean, terms: WeightedTerm[]): Plan {
    const attempt = (keepsStopWords: boolean): Plan =>
      new Planner(this.lexicon, keepsStopWords, inTitle, { terms, words: [], required: [] }).addAll([clause])
        .plan
    const plan = attempt(this.keepsStopWords)
    return isEmpty(plan) && !this.keepsStopWords ? attempt(true) : plan
  }

  private addWords(words: readonly TypedWord[]): void {
    let previous: TypedWord | undefined
    for (const word of words) {
      const isKept = this.keepsStopWords || !word.isStopWord
      if (isKept) {
        const phrase = phraseOf(word.tokens, false, this.inTitle)
        for (const term of phrase.terms) this.plan.terms.push({ term, weight: 1 })
        const condition = this.withSynonyms(word.text, phrase, phrase.terms)
        this.plan.words.push({
          text: word.text,
          condition,
          isFragment: word.isCut && word.tokens.length === 1,
        })
        if (previous && word.tokens[0].kind === NEXT_CHARACTER) {
          const term = previous.tokens[previous.tokens.length - 1].text + word.tokens[0].text
          this.plan.terms.push({ term, weight: SPANNING_PAIR_WEIGHT })
        }
      }
      previous = isKept ? word : undefined
    }
  }

  private withSynonyms(text: string, typed: Condition, standsFor: readonly Term[]): Condition {
    const synonyms = [...this.lexicon.synonymsOf(text), ...otherSpellings(text)]
    if (synonyms.length === 0) return typed
    const phrases = synonyms
      .map((synonym) => phraseOf(tokenize(synonym), false, this.inTitle))
      .filter(hasTerms)
    for (const { terms } of phrases) {
      const weight = (SYNONYM_WEIGHT * standsFor.length) / terms.length
      for (const term of terms) this.plan.terms.push({ term, weight, standsFor })
    }
    return any([typed, ...phrases])
  }

  /** Takes the longest run of texts from `at` that has synonyms as a whole. Returns how many it took. */
  private addSynonymEntry(clauses: readonly Clause[], at: number): number {
    const texts: string[] = []
    for (const clause of clauses.slice(at, at + MAX_SYNONYM_WORDS)) {
      if (clause.kind !== 'text') break
      texts.push(fold(clause.text))
    }
    while (texts.length > 0 && this.lexicon.synonymsOf(texts.join(' ')).length === 0) texts.pop()
    if (texts.length === 0) return 0
    const text = texts.join(' ')
    const typed = new Planner(BUILT_IN_LEXICON, true, this.inTitle).addAll(
      clauses.slice(at, at + texts.length),
    ).plan
    this.plan.terms.push(...typed.terms)
    const standsFor = typed.terms.filter(({ weight }) => weight === 1).map(({ term }) => term)
    this.plan.words.push({
      text,
      condition: this.withSynonyms(text, fullMatch(typed), standsFor),
      isFragment: false,
    })
    return texts.length
  }

  private addQuotation(text: string): void {
    const phrase = phraseOf(tokenize(text), true, this.inTitle)
    if (!hasTerms(phrase)) return
    this.plan.required.push(phrase)
    const telling = phrase.terms.filter((term) => !this.lexicon.isStopWord(exactWord(term) ?? ''))
    for (const term of telling.length > 0 ? telling : phrase.terms) this.plan.terms.push({ term, weight: 1 })
  }

  private addEither(alternatives: readonly Clause[]): void {
    const plans = alternatives
      .map((of) => this.nested(of, this.inTitle, this.plan.terms))
      .filter((plan) => !isEmpty(plan))
    if (plans.length === 0) return
    const condition = any(plans.map(fullMatch))
    const text = plans
      .flatMap(({ words }) => (words.length > 0 ? words.map((word) => word.text).join(' ') : []))
      .join(' | ')
    if (text === '') this.plan.required.push(condition)
    else this.plan.words.push({ text, condition, isFragment: false })
  }

  /** Excluded text is taken whole, so `-北京大学` spares a page about 北京. */
  private addExclusion(clause: Clause): void {
    if (clause.kind === 'text') {
      const phrase = phraseOf(tokenize(clause.text), false, this.inTitle)
      if (hasTerms(phrase)) this.plan.required.push(not(phrase))
      return
    }
    const inner = this.nested(clause, this.inTitle, [])
    if (!isEmpty(inner)) this.plan.required.push(not(fullMatch(inner)))
  }
}

const hasTerms = (phrase: Phrase): boolean => phrase.terms.length > 0

/** Throws `QueryLimitError` for a query beyond the limits; any other text has a plan. */
export function planQuery(query: string, lexicon: Lexicon = BUILT_IN_LEXICON): Plan {
  let clauses = parseQuery(query)
  // Nobody asks for every page but some: "-rf" alone is a word.
  if (clauses.every((clause) => clause.kind === 'without')) {
    clauses = clauses.map((clause) => (clause.kind === 'without' ? clause.of : clause))
  }
  const { plan } = new Planner(lexicon, false, false).addAll(clauses)
  return plan.terms.length > 0 ? plan : new Planner(lexicon, true, false).addAll(clauses).plan
}
