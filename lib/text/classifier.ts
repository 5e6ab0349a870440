import { TERM_SLOTS, type TermVector, type Text, termVector } from './term-vector.ts'

/** Passes over the examples, and the price of a misjudged one against the size of the weights (LIBLINEAR's). */
const ROUNDS = 10
const COST = 1
/** A page whose cosine with a category's examples is below this shares little with them but chance. */
const MIN_LIKENESS = 0.05
/** The surest of the pages that a category wins join its examples: this many, and a third of them, at most. */
const ADOPTED = 15

export interface Example extends Text {
  category: number
}

interface Labelled {
  vector: TermVector
  category: number
}

interface Model {
  category: number
  weights: Float32Array
  centroid: Float32Array
}

/**
 * A linear support vector machine for each category against the others, over tf-idf vectors. `background` is a
 * sample of all pages. It tells rare terms from common ones, and makes up for a shortage of examples.
 */
export class Classifier {
  private readonly rarities = new Float32Array(TERM_SLOTS)
  private readonly minLikeness: number = MIN_LIKENESS
  private models: Model[]

  constructor(examples: readonly Example[], background: readonly Text[]) {
    const given = examples.map((example) => ({ vector: termVector(example), category: example.category }))
    const sample = background.map(termVector)
    const all = [...given.map(({ vector }) => vector), ...sample]
    const { rarities } = this
    for (const { terms } of all) for (const term of terms) rarities[term]++
    for (let term = 0; term < TERM_SLOTS; term++)
      rarities[term] = Math.log((all.length + 2) / (rarities[term] + 1))
    for (const vector of all) this.weigh(vector)

    this.models = learn(given)
    if (this.models.length === 1) this.minLikeness = loneThreshold(given, sample)
    else this.models = learn(given, this.surest(sample))
  }

  /** The category that fits best, or none for a page that is unlike that one's examples too. */
  classify(page: Text): number | undefined {
    return this.judge(this.weigh(termVector(page)))?.category
  }

  /** `lead` is how far the best category is ahead of the next. */
  private judge(vector: TermVector): (Labelled & { lead: number }) | undefined {
    const scores = this.models.map(({ weights }) => dot(weights, vector))
    const [first, second = 0] = scores.toSorted((a, b) => b - a)
    const best = this.models[scores.indexOf(first)]
    if (!best || dot(best.centroid, vector) < this.minLikeness) return undefined
    return { vector, category: best.category, lead: first - second }
  }

  private surest(sample: TermVector[]): Labelled[] {
    const judged = sample.flatMap((vector) => this.judge(vector) ?? []).sort((a, b) => b.lead - a.lead)
    return this.models.flatMap(({ category }) => {
      const won = judged.filter((page) => page.category === category)
      return won.slice(0, Math.min(ADOPTED, won.length / 3))
    })
  }

  /** Turns counts into tf-idf of length 1, in place. */
  private weigh(vector: TermVector): TermVector {
    const { terms, values } = vector
    for (let at = 0; at < terms.length; at++) values[at] *= this.rarities[terms[at]]
    normalise(values)
    return vector
  }
}

/** Adopted pages help to tell the categories apart, but do not widen what counts as like the examples. */
function learn(given: Labelled[], adopted: Labelled[] = []): Model[] {
  const all = [...given, ...adopted]
  return [...new Set(given.map(({ category }) => category))].map((category) => ({
    category,
    weights: separate(
      all.map(({ vector }) => vector),
      all.map((page) => page.category === category),
    ),
    centroid: centroidOf(given.filter((page) => page.category === category)),
  }))
}

/**
 * A lone category has no rival to be told from. Its pages must be nearer to its examples than halfway between
 * the median page and the typical example, which is measured on every other example against the rest.
 */
function loneThreshold(given: Labelled[], sample: TermVector[]): number {
  const medianLikeness = (examples: Labelled[], pages: TermVector[]): number => {
    const centroid = centroidOf(examples)
    return pages.map((page) => dot(centroid, page)).sort((a, b) => a - b)[pages.length >> 1] ?? 0
  }
  const [kept, held] = [0, 1].map((parity) => given.filter((_, at) => at % 2 === parity))
  const usual = medianLikeness(given, sample)
  const typical =
    held.length > 0
      ? medianLikeness(
          kept,
          held.map(({ vector }) => vector),
        )
      : 3 * usual
  return Math.max(MIN_LIKENESS, (usual + typical) / 2)
}

/** Dual coordinate descent on the squared hinge loss (Hsieh et al. 2008). Each side weighs the same in all. */
function separate(vectors: readonly TermVector[], belongs: readonly boolean[]): Float32Array {
  const weights = new Float32Array(TERM_SLOTS)
  const multipliers = new Float64Array(vectors.length)
  const members = belongs.filter(Boolean).length
  const slack = (isMember: boolean): number =>
    (isMember ? members : vectors.length - members) / (COST * vectors.length)
  // Examples of one kind in a row would pull the weights to and fro.
  const order = [...vectors.keys()].sort((a, b) => Math.imul(a, 0x9e3779b1) - Math.imul(b, 0x9e3779b1))
  for (let round = 0; round < ROUNDS; round++) {
    for (const at of order) {
      const [sign, own] = [belongs[at] ? 1 : -1, slack(belongs[at])]
      const gradient = sign * dot(weights, vectors[at]) - 1 + own * multipliers[at]
      const step = Math.max(-multipliers[at], -gradient / (1 + own))
      if (step === 0) continue
      multipliers[at] += step
      addTo(weights, vectors[at], sign * step)
    }
  }
  return weights
}

function centroidOf(pages: readonly Labelled[]): Float32Array {
  const centroid = new Float32Array(TERM_SLOTS)
  for (const { vector } of pages) addTo(centroid, vector, 1)
  normalise(centroid)
  return centroid
}

function dot(weights: Float32Array, { terms, values }: TermVector): number {
  let sum = 0
  for (let at = 0; at < terms.length; at++) sum += weights[terms[at]] * values[at]
  return sum
}

function addTo(weights: Float32Array, { terms, values }: TermVector, factor: number): void {
  for (let at = 0; at < terms.length; at++) weights[terms[at]] += factor * values[at]
}

function normalise(values: Float32Array): void {
  let squares = 0
  for (let at = 0; at < values.length; at++) squares += values[at] ** 2
  const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0
  for (let at = 0; at < values.length; at++) values[at] *= scale
}
