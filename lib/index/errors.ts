/** A segment file is missing, cut short or altered. Its pages have to be indexed again. */
export class DamagedSegmentError extends Error {
  override readonly name = 'DamagedSegmentError'

  constructor(
    readonly path: string,
    problem: string,
  ) {
    super(`Segment ${path} is damaged: ${problem}`)
  }
}

/** A segment file is whole, but a later release wrote it. */
export class UnsupportedFormatError extends Error {
  override readonly name = 'UnsupportedFormatError'

  constructor(
    readonly path: string,
    version: number,
    newestKnown: number,
  ) {
    super(
      `Segment ${path} has format version ${version}, and this Lanshan reads up to ${newestKnown}: upgrade Lanshan`,
    )
  }
}
