import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { beforeAll, expect, test } from 'vitest'
import {
  checkSegment,
  DamagedSegmentError,
  mergeSegments,
  openSearcher,
  writeSegment,
} from '../../lib/engine.ts'
import { FOOTER_BYTES, FORMAT_VERSION, HEADER_BYTES } from '../../lib/index/format.ts'
import { tempFolder } from '../harness/folder.ts'
import { Draws } from './random.ts'

const draws = new Draws(7)
const queries = draws.list(12, () => draws.query())
let whole: Buffer
let expected: unknown

async function answers(path) {
  const searcher = await openSearcher([path])
  try {
    return queries.map((query) =>
      searcher.top(query, { limit: 2 }).hits.map(({ doc, score }) => [searcher.document(doc), score]),
    )
  } finally {
    searcher.close()
  }
}

function saved(bytes) {
  const path = join(tempFolder(), 'a.seg')
  writeFileSync(path, bytes)
  return path
}

beforeAll(async () => {
  const path = saved('')
  await writeSegment(path, draws.documents(1500))
  whole = readFileSync(path)
  expected = await answers(path)
})

test('a flipped bit anywhere is found by the check, and searches fail clearly or stay right', async () => {
  const places = [
    ...draws.list(HEADER_BYTES, (at) => at),
    ...draws.list(40, () => whole.length - 1 - draws.below(FOOTER_BYTES + 100)),
    ...draws.list(200, () => draws.below(whole.length)),
  ]
  let refused = 0
  for (const at of places) {
    const bytes = Buffer.from(whole)
    bytes[at] ^= 1 << draws.below(8)
    const path = saved(bytes)
    expect(() => checkSegment(path), `byte ${at}`).toThrow(DamagedSegmentError)
    const outcome = await answers(path).catch((error) => error)
    if (outcome instanceof DamagedSegmentError) {
      expect(outcome.message).toContain(path)
      refused++
    } else expect(outcome, `byte ${at}`).toEqual(expected)
  }
  // Both ends occur: a search reads only some of the pages.
  expect(refused).toBeGreaterThan(0)
  expect(refused).toBeLessThan(places.length)
})

test('a file that is cut short, lengthened or missing is refused when it is opened', async () => {
  const lengths = [0, 1, HEADER_BYTES, whole.length - 1, ...draws.list(100, () => draws.below(whole.length))]
  const paths = [
    ...lengths.map((length) => saved(whole.subarray(0, length))),
    saved(Buffer.concat([whole, Buffer.alloc(8)])),
    saved(Buffer.alloc(whole.length)),
    join(tempFolder(), 'missing.seg'),
  ]
  for (const path of paths) await expect(openSearcher([path])).rejects.toThrow(DamagedSegmentError)
})

test('a merge does not copy damage under new checksums, and leaves no file', async () => {
  for (const at of draws.list(10, () => draws.below(whole.length))) {
    const bytes = Buffer.from(whole)
    bytes[at] ^= 0xff
    const folder = tempFolder()
    await expect(mergeSegments(join(folder, 'b.seg'), [saved(bytes)])).rejects.toThrow(DamagedSegmentError)
    expect(readdirSync(folder)).toEqual([])
  }
})

test('a refresh that meets a damaged segment leaves the searcher as it was', async () => {
  const path = saved(whole)
  const searcher = await openSearcher([path])
  expect(() => searcher.refresh([{ path, deleted: [2 ** 40] }, saved('x')])).toThrow(DamagedSegmentError)
  expect([searcher.size, searcher.top('search').hits.length]).toEqual([1500, 10])
  searcher.close()
})

test('a newer format is refused with its version, and not taken for damage', async () => {
  const bytes = Buffer.from(whole)
  bytes.writeUInt32LE(FORMAT_VERSION + 1, 4)
  bytes.writeUInt32LE(crc32(bytes.subarray(0, 8)), 8)
  await expect(openSearcher([saved(bytes)])).rejects.toMatchObject({
    name: 'UnsupportedFormatError',
    message: expect.stringMatching(`format version ${FORMAT_VERSION + 1}.*upgrade Lanshan`),
  })
})
