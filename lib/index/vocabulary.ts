import type { Segment } from './segment.ts'
import { TermCursor } from './term-cursor.ts'
import { wordOf } from './term-keys.ts'
import { TermUnion } from './term-union.ts'

export interface IndexedWord {
  /** A folded word as it was written, an ideograph, or a pair of them. */
  word: string
  /** How many documents have it, counting deleted ones that no merge has dropped yet. */
  df: number
}

/**
 * The words whose stems start with `prefix`, in the order of their stems' code points.
 * It keeps the files open until it ends or is returned, so it may be read a little at a time.
 */
export function* vocabulary(segments: readonly Segment[], prefix: string): Generator<IndexedWord> {
  const key = Buffer.from(prefix)
  const cursors = segments.map((segment) => new TermCursor(segment.blocks))
  for (const segment of segments) segment.hold()
  try {
    const union = new TermUnion(cursors, (cursor) => cursor.seek(key, key.length))
    while (union.next()) {
      const first = cursors[union.current[0]]
      if (!first.startsWith(key, key.length)) return
      let df = 0
      for (let at = 0; at < union.size; at++) df += cursors[union.current[at]].count
      yield { word: wordOf(first.key.toString('utf8', 0, first.keyLength)), df }
    }
  } finally {
    for (const segment of segments) segment.release()
  }
}
