/** The words of one index, as corrections need them. All text is folded. */
export interface Vocabulary {
  /** How many documents hold this text: a Latin word in any inflection, or exactly this string of Han characters. */
  count(text: string): number
  /** The indexed words that start so (Latin ones as written, not stemmed), with their document counts. */
  startingWith(prefix: string): Iterable<readonly [word: string, documents: number]>
}
