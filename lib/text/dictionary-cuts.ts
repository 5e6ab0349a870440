// The classic ways to cut a run of Han characters by a word list alone.

/** A word's place in the text, from `start` up to `end`. */
export type Span = readonly [start: number, end: number]

export interface WordList {
  has(word: string): boolean
  /** No longer word is looked for. */
  maxLength: number
}

export type Cut = (run: string, words: WordList) => Span[]

/** The ends of the listed words of two or more characters that start here, shortest first. */
function endsFrom(run: string, start: number, words: WordList): number[] {
  const ends: number[] = []
  for (let end = start + 2; end <= Math.min(run.length, start + words.maxLength); end++) {
    if (words.has(run.slice(start, end))) ends.push(end)
  }
  return ends
}

export function forwardMatch(run: string, words: WordList): Span[] {
  const spans: Span[] = []
  for (let start = 0; start < run.length; ) {
    const end = endsFrom(run, start, words).at(-1) ?? start + 1
    spans.push([start, end])
    start = end
  }
  return spans
}

export function reverseMatch(run: string, words: WordList): Span[] {
  const spans: Span[] = []
  for (let end = run.length; end > 0; ) {
    let start = Math.max(0, end - words.maxLength)
    while (start < end - 1 && !words.has(run.slice(start, end))) start++
    spans.push([start, end])
    end = start
  }
  return spans.reverse()
}

/** The cut with fewer words, then with fewer lone characters, and otherwise the reverse one, which errs less. */
export function bidirectionalMatch(run: string, words: WordList): Span[] {
  const [forward, reverse] = [forwardMatch(run, words), reverseMatch(run, words)]
  const lone = (spans: Span[]): number => spans.filter(([start, end]) => end - start === 1).length
  return (forward.length - reverse.length || lone(forward) - lone(reverse)) < 0 ? forward : reverse
}

/** A shortest path through the listed words; among equals, the one with the fewest lone characters. */
export function fewestWords(run: string, words: WordList): Span[] {
  const loneCost = 1 + 1 / (run.length + 1)
  const costs = new Float64Array(run.length + 1)
  const ends = new Int32Array(run.length)
  for (let start = run.length - 1; start >= 0; start--) {
    ends[start] = start + 1
    costs[start] = costs[start + 1] + loneCost
    for (const end of endsFrom(run, start, words)) {
      if (costs[end] + 1 >= costs[start]) continue
      ends[start] = end
      costs[start] = costs[end] + 1
    }
  }
  const spans: Span[] = []
  for (let start = 0; start < run.length; start = ends[start]) spans.push([start, ends[start]])
  return spans
}

/** Every listed word, overlaps included, and the characters that none of them covers. */
export function fullCut(run: string, words: WordList): Span[] {
  const spans: Span[] = []
  for (let start = 0, covered = 0; start < run.length; start++) {
    const ends = endsFrom(run, start, words)
    if (ends.length === 0 && covered <= start) spans.push([start, start + 1])
    for (const end of ends) spans.push([start, end])
    covered = Math.max(covered, ...ends)
  }
  return spans
}

/** Every `size` characters in a row; a shorter run stays whole. */
export function nGrams(run: string, size: number): Span[] {
  if (run.length <= size) return [[0, run.length]]
  return Array.from({ length: run.length - size + 1 }, (_, start) => [start, start + size])
}
