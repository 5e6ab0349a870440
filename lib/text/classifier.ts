import { TERM_SLOTS, type TermVector, type Text, termVector } from './term-vector.ts'

/** Passes over the examples. More change the benchmark's accuracy by less than a point in a thousand. */
const ROUNDS = 10
/** The price of a misjudged example against the size of the weights: LIBLINEAR's default. */
const COST = 1
/** A page whose cosine with a category's examples is below this shares little with them but chance. */
const MIN_LIKENESS = Number(process.env.ML ?? 0.04)

export interface Example extends Text {
  /** From 0. */
  category: number
}

/**
 * A linear support vector machine for each category against the others, over tf-idf vectors. `background` is a
 * sample of all pages, which tells the rare terms from the common ones better than a few examples can.
 */
export class Classifier {
  private readonly rarities = new Float32Array(TERM_SLOTS)
  private readonly categories: { number: number; weights: Float32Array; centroid: Float32Array }[]

  constructor(examples: readonly Example[], background: readonly Text[]) {
    const vectors = examples.map(termVector)
    const { rarities } = this
    for (const { terms } of vectors) for (const term of terms) rarities[term]++
    for (const page of background) for (const term of termVector(page).terms) rarities[term]++
    const pages = examples.length + background.length
    for (let term = 0; term < TERM_SLOTS; term++)
      rarities[term] = Math.log((pages + 2) / (rarities[term] + 1))
    for (const vector of vectors) this.weigh(vector)

    this.categories = [...new Set(examples.map(({ category }) => category))].map((number) => {
      const belongs = examples.map(({ category }) => category === number)
      const centroid = centroidOf(vectors.filter((_, at) => belongs[at]))
      return { number, weights: separate(vectors, belongs), centroid }
    })
  }

  /** The category that fits best, or none for a page that is unlike that one's examples too. */
  classify(page: Text): number | undefined {
    const vector = this.weigh(termVector(page))
    const scores = this.categories.map(({ weights }) => dot(weights, vector))
    const best = this.categories[scores.indexOf(Math.max(...scores))]
    return best && dot(best.centroid, vector) >= MIN_LIKENESS ? best.number : undefined
  }

  /** Turns counts into tf-idf of length 1, in place. */
  private weigh(vector: TermVector): TermVector {
    const { terms, values } = vector
    for (let at = 0; at < terms.length; at++) values[at] *= this.rarities[terms[at]]
    normalise(values)
    return vector
  }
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

function centroidOf(vectors: readonly TermVector[]): Float32Array {
  const centroid = new Float32Array(TERM_SLOTS)
  for (const vector of vectors) addTo(centroid, vector, 1)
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
