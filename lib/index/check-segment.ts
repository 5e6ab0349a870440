import { SECTIONS, type Section } from './format.ts'
import { PagedFile } from './paged-file.ts'
import { readNumbers } from './segment.ts'

export interface CheckedSegment {
  documents: number
  /** The id of every document, in order. */
  ids: number[]
  /** The bytes that each section takes. */
  sections: Record<Section, number>
}

/** Reads a whole segment and verifies every checksum. Throws `DamagedSegmentError` or `UnsupportedFormatError`. */
export function checkSegment(path: string): CheckedSegment {
  const file = new PagedFile(path)
  try {
    file.verifyAll()
    const ids = Array.from(readNumbers(file, 'id'))
    const sections = Object.fromEntries(SECTIONS.map((section) => [section, file.size(section)]))
    return { documents: ids.length, ids, sections: sections as Record<Section, number> }
  } finally {
    file.close()
  }
}
