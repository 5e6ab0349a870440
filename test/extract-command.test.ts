import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { pdf } from './harness/documents.ts'
import { tempFolder } from './harness/folder.ts'
import { runCli } from './harness/product.ts'

const TEXT = '根据学校的统一安排，寒假期间图书馆照常开放，请读者凭证进入图书馆。'
const NOTICE = `<title>寒假安排 - 某某大学</title><h1>寒假安排</h1><p>发布时间：2024年3月5日</p><div><p>${TEXT}</p></div>`

function save(files) {
  const folder = tempFolder()
  return Object.entries(files).map(([name, bytes]) => {
    writeFileSync(join(folder, name), bytes)
    return join(folder, name)
  })
}

test('extract --json prints a line a file, goes on past one that it cannot read, and then fails', async () => {
  const files = save({
    'a.html.gz': gzipSync(NOTICE),
    'b.pdf': pdf([['x']], { locked: true }),
    'c.pdf': pdf([['校历']]),
  })
  const { code, stdout, stderr } = await runCli(['extract', '--json', ...files])
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      file: files[0],
      title: '寒假安排',
      text: TEXT,
      lang: 'zh',
      date: '2024-03-05T00:00:00.000Z',
      keywords: expect.arrayContaining(['图书馆']),
    },
    { file: files[1], reason: 'encrypted' },
    { file: files[2], text: '校历', date: null },
  ])
  expect(code).toBe(1)
  expect(stderr).toMatch(/^lanshan: 1 of 3 files could not be read.*needs a password\.\n$/)
})

test('extract prints a page for people, and names a file that is missing', async () => {
  const [file] = save({ 'a.html': NOTICE })
  expect(await runCli(['extract', file])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^title: +寒假安排$/m),
  })
  expect((await runCli(['extract', `${file}x`])).stderr).toBe(`lanshan: ${file}x: There is no such file.\n`)
})
