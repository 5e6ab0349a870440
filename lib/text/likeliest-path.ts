import { type Dictionary, NO_NODE, ROOT } from './dictionary.ts'

/** From each offset: the best score of the rest, and the length of its first word. Reused by every call. */
let scores = new Float64Array(0)
let lengths = new Uint16Array(0)

/**
 * Cuts `text[start, end)` into the words whose frequencies have the greatest product, as jieba does before it
 * guesses at unknown words. Answers the offset at which each word ends.
 * Unlike nodejieba, it takes a dictionary that can be changed, and spares each indexing thread 240 MB.
 */
export function likeliestCuts(dictionary: Dictionary, text: string, start = 0, end = text.length): number[] {
  const length = end - start
  const wordCost = Math.log(dictionary.total + 1)
  if (scores.length <= length)
    [scores, lengths] = [new Float64Array(2 * length + 1), new Uint16Array(2 * length)]
  scores[length] = 0
  for (let from = length - 1; from >= 0; from--) {
    let best = scores[from + 1]
    lengths[from] = 1
    let node = ROOT
    for (let to = from; to < length; to++) {
      node = dictionary.step(node, text.charCodeAt(start + to))
      if (node === NO_NODE) break
      const score = dictionary.logFrequencyAt(node) + scores[to + 1]
      if (score < best) continue
      best = score
      lengths[from] = to + 1 - from
    }
    scores[from] = best - wordCost
  }
  const cuts: number[] = []
  for (let at = 0; at < length; at += lengths[at]) cuts.push(start + at + lengths[at])
  return cuts
}
