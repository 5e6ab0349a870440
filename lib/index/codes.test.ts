import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BitWriter, viewOf } from './bits.ts'
import { MAX_DOCUMENT_LENGTH, MAX_SEGMENT_DOCUMENTS } from './format.ts'
import { MOST_BYTES_A_POSITION, positionBits, readPositions, writePositions } from './positions.ts'
import { Postings } from './postings.ts'

const seeded = { seed: 1, numRuns: 300 }
const ascending = (limit, maxLength) =>
  fc
    .uniqueArray(fc.nat(limit - 1), { minLength: 1, maxLength, size: 'max' })
    .map((numbers) => numbers.sort((a, b) => a - b))

test('postings come back whatever their gaps, frequencies and fields', () => {
  const lists = fc
    .constantFrom(100, 5000, MAX_SEGMENT_DOCUMENTS)
    .chain((limit) => ascending(limit, 90))
    .chain((docs) => {
      const frequency = fc.oneof(
        { arbitrary: fc.constant(1), weight: 8 },
        fc.integer({ min: 1, max: MAX_DOCUMENT_LENGTH }),
      )
      const fields = fc.oneof(fc.constant(0), fc.nat(2 ** 15 - 1))
      return fc.tuple(...docs.map((doc) => fc.tuple(fc.constant(doc), frequency, fields)))
    })
  const read = new Postings()
  fc.assert(
    fc.property(lists, (list) => {
      const [postings, out] = [new Postings(), new BitWriter(8)]
      for (const posting of list) postings.add(...posting)
      postings.write(out, 0, list.length)
      read.read(viewOf(out.bytes), 0, list.length, 0)
      expect(list.map((_, at) => [read.docs[at], read.frequencies[at], read.fields[at]])).toEqual(list)
    }),
    seeded,
  )
})

test('positions take exactly the bits that their number and span give, from any bit on', () => {
  const cases = fc
    .oneof(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: MAX_DOCUMENT_LENGTH }))
    .chain((span) => fc.tuple(fc.constant(span), ascending(span, Math.min(span, 60)), fc.nat(7)))
  fc.assert(
    fc.property(cases, ([span, positions, lead]) => {
      const out = new BitWriter(8)
      const { length } = positions
      out.reserve(MOST_BYTES_A_POSITION * length + 2)
      out.bits(0, lead)
      writePositions(out, Int32Array.from(positions), 0, length, span)
      out.bits(1, 1)
      out.align()
      const end = lead + positionBits(length, span)
      expect([out.length, out.bytes[end >> 3] >> (end & 7)]).toEqual([(end >> 3) + 1, 1])
      const target = new Int32Array(length)
      readPositions(viewOf(out.bytes), lead, length, span, target, 0)
      expect([...target]).toEqual(positions)
    }),
    seeded,
  )
})
