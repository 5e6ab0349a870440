declare module 'opencc-js/dict/TSCharacters' {
  /** Pairs of a traditional and a simplified character: a space within a pair, `|` between pairs. */
  const pairs: string
  export default pairs
}

declare module 'opencc-js/dict/TSPhrases' {
  /** The same for the words that their characters alone would convert wrongly. */
  const pairs: string
  export default pairs
}
