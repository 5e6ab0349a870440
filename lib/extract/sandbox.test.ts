import { expect, test } from 'vitest'
import { docx, paragraph, zip } from '../../test/harness/documents.ts'
import { Sandbox } from './sandbox.ts'

const file = (bytes) => ({ url: 'https://a.test/a.docx', bytes })
const SMALL = file(docx(paragraph('Fine')))

test('a zip bomb is stopped at the memory limit, and the files behind it are read', async () => {
  const sandbox = new Sandbox({ megabytes: 150, processes: 1 })
  const bomb = file(zip({ 'word/document.xml': Buffer.alloc(50 * 2 ** 20, paragraph('x')) }))
  expect(bomb.bytes.length).toBeLessThan(2 ** 20)
  const [first, second] = await Promise.allSettled([sandbox.read(bomb), sandbox.read(SMALL)])
  expect(first.reason).toMatchObject({ reason: 'too-large', message: expect.stringContaining('150 MB') })
  expect(second.value.text).toBe('Fine')
})

test('a file that is not read in time is given up', async () => {
  await expect(new Sandbox({ seconds: 0.001 }).read(SMALL)).rejects.toMatchObject({ reason: 'timeout' })
})

test('the reason why a file is unreadable comes back from the process, which reads on', async () => {
  const sandbox = new Sandbox({ processes: 1 })
  await expect(sandbox.read(file(Buffer.from('PK\x03\x04')))).rejects.toMatchObject({
    name: 'UnreadableError',
    reason: 'broken',
  })
  expect((await sandbox.read(SMALL)).text).toBe('Fine')
})
