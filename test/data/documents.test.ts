import { readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { expect, test } from 'vitest'
import { extract } from '../../lib/extract/index.ts'

const read = (name) =>
  readFileSync(join(process.env.LANSHAN_TEST_DATA ?? '../shared/data', 'documents', name))
const open = (name, bytes = read(name)) => extract({ bytes, url: `https://example.org/${name}` })
const squeeze = (text) => text.replace(/\s/g, '')
const cases = Object.entries(JSON.parse(read('expected.json')))

test.each(cases.filter(([, { contains }]) => contains))('%s gives its text', async (name, { contains }) => {
  const page = await open(name)
  for (const text of contains) expect(squeeze(page.text)).toContain(squeeze(text))
  expect(page.type).toBe(extname(name).slice(1))
  expect(page.title).not.toBe('')
})

test.each(cases.filter(([, { error }]) => error))(
  '%s is refused with its reason',
  async (name, { error }) => {
    await expect(open(name)).rejects.toMatchObject({ reason: error })
  },
)

test.each(['en-page.pdf', 'en-sample.doc', 'en-sample.docx', 'en-squares.xlsx', 'en-sample.odt'])(
  'the first tenth of %s is reported as broken',
  async (name) => {
    const bytes = read(name)
    await expect(open(name, bytes.subarray(0, bytes.length / 10))).rejects.toMatchObject({ reason: 'broken' })
  },
)
