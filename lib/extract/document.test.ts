import { randomBytes } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { compound, docx, paragraph, pdf, workbook, zip } from '../../test/harness/documents.ts'
import { readDocument } from './document.ts'
import { extract, mayBeReadable } from './index.ts'
import { MAX_BYTES } from './limits.ts'

const resource = (name, bytes, contentType?) => ({
  url: `https://a.test/${name}`,
  bytes: Buffer.from(bytes),
  contentType,
})
const read = (name, bytes) => readDocument(resource(name, bytes))

describe('PDF', () => {
  test('a Chinese font that needs CMaps gives text, and a word cut by the margin is whole', async () => {
    const rows = ['放假通知', '根据学校的统一安排，今年寒假期间图书', '馆照常开放，请各位读者相互转告为盼。']
    expect(await read('a.pdf', pdf([rows, ['第二页']]))).toMatchObject({
      type: 'pdf',
      title: '放假通知',
      text: `放假通知\n${rows[1]}${rows[2]}\n第二页`,
      lang: 'zh',
    })
  })
})

describe('Word', () => {
  test('runs are joined, notes follow the text, comments are apart and deletions are left out', async () => {
    const body = `${paragraph('附件1')}${paragraph('通 知')}
      <w:p><w:r><w:t>图书</w:t></w:r><w:del><w:r><w:delText>删去</w:delText></w:r></w:del><w:r><w:t>馆 &amp; 档案馆</w:t></w:r></w:p>`
    const parts = { 'word/footnotes.xml': paragraph('脚注'), 'word/comments.xml': paragraph('请核对') }
    expect(await read('a.docx', docx(body, parts))).toMatchObject({
      type: 'docx',
      title: '通知',
      text: '附件1\n通知\n图书馆 & 档案馆\n脚注',
      comments: '请核对',
    })
  })

  test.each([
    ['Annual report', 'Annual report'],
    ['Minutes of another meeting', 'The annual report for 2023'],
    ['Microsoft Word - report.doc', 'The annual report for 2023'],
  ])('the stated title "%s" gives "%s"', async (stated, title) => {
    const core = `<dc:title>${stated}</dc:title><dcterms:created>2024-03-05T08:00:00Z</dcterms:created>`
    const page = await read(
      'a.docx',
      docx(paragraph('The annual report for 2023'), { 'docProps/core.xml': core }),
    )
    expect(page).toMatchObject({ title, date: Date.UTC(2024, 2, 5, 8) })
  })

  test('a document without words takes its title from its name', async () => {
    expect((await read('%E8%AF%BE%E8%A1%A8.docx', docx(''))).title).toBe('课表.docx')
  })
})

test.each(['xls', 'xlsx'])('a row of an %s file is a line', async (type) => {
  const page = await read(
    `a.${type}`,
    workbook(
      [
        ['名称', '编号'],
        ['图书馆', 202403050001],
      ],
      type,
    ),
  )
  expect(page.type).toBe(type)
  expect(page.text.split('\n')).toEqual(['名称 编号', '图书馆 202403050001'])
})

test('an OpenDocument spreadsheet gives its cells', async () => {
  expect(await read('a.ods', workbook([['名称', 12]], 'ods'))).toMatchObject({
    type: 'ods',
    text: '名称\n12',
  })
})

test('slides are read in their order, then their notes', async () => {
  const slide = (text) => `<a:p><a:r><a:t>${text}</a:t></a:r><a:fld><a:t>7</a:t></a:fld></a:p>`
  const bytes = zip({
    'ppt/presentation.xml': '',
    'ppt/notesSlides/notesSlide1.xml': slide('Note'),
    'ppt/slides/slide10.xml': slide('Tenth'),
    'ppt/slides/slide2.xml': slide('Second'),
  })
  expect(await read('a.pptx', bytes)).toMatchObject({ type: 'pptx', text: 'Second\nTenth\nNote' })
})

test('a PowerPoint 97 file gives its slides without the prompts of its master', async () => {
  const record = (version, type, body) => {
    const head = Buffer.from([version, 0, type & 0xff, type >> 8, body.length, 0, 0, 0])
    return Buffer.concat([head, body])
  }
  const text = (words) => record(0, 0x0fa0, Buffer.from(words, 'utf16le'))
  const stream = Buffer.concat([record(15, 0x03f8, text('单击此处')), record(15, 0x03ee, text('年度总结'))])
  expect(await read('a.ppt', compound({ 'PowerPoint Document': stream }))).toMatchObject({
    type: 'ppt',
    text: '年度总结',
  })
})

test('an OpenDocument text keeps its spaces and lines', async () => {
  const content = '<text:h>标题</text:h><text:p>one<text:s/>two<text:line-break/>three</text:p>'
  const bytes = zip({ mimetype: 'application/vnd.oasis.opendocument.text', 'content.xml': content })
  expect(await read('a.odt', bytes)).toMatchObject({ type: 'odt', text: '标题\none two\nthree' })
})

test("RTF is decoded by each font's code page and by its Unicode escapes", async () => {
  const rtf = String.raw`{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset134 Song;}}{\*\generator X;}caf\'e9 \{1\}\par{\f1\'d6\'d0\'ce\'c4}\u20070?}`
  expect(await read('a.rtf', rtf)).toMatchObject({ type: 'rtf', text: 'café {1}\n中文书' })
})

test.each(['\n', '\r', '  \r\n'])(
  'Markdown whose lines end in %j gives its front matter, text and links',
  async (end) => {
    const source = '---\ntitle: "安装"\ndate: 2024-03-05\n---\n\n先下载安\n装包，见 **[guide](b.md)**。\n'
    expect(await read('docs/a.md', source.replaceAll('\n', end))).toMatchObject({
      type: 'md',
      title: '安装',
      text: '安装\n先下载安装包，见 guide。',
      date: Date.UTC(2024, 2, 5),
      links: [{ url: 'https://a.test/docs/b.md' }],
    })
  },
)

describe('a file that gives no text says why', () => {
  const odf = { mimetype: 'application/vnd.oasis.opendocument.text' }
  const lockedWord = Buffer.alloc(64).fill(1, 11, 12)
  test.each([
    ['encrypted', 'a.pdf', pdf([['secret']], { locked: true })],
    ['encrypted', 'a.docx', compound({ EncryptedPackage: Buffer.from('x') })],
    ['encrypted', 'a.doc', compound({ WordDocument: lockedWord })],
    ['encrypted', 'a.odt', zip({ ...odf, 'META-INF/manifest.xml': '<manifest:encryption-data/>' })],
    ['scanned', 'a.pdf', pdf([[]])],
    ['broken', 'a.pdf', '%PDF-1.4 and no more'],
    ['broken', 'a.docx', docx(paragraph('Cut short')).subarray(0, 60)],
    ['broken', 'a.xls', ''],
    ['unsupported', 'a.docx', zip({ 'photo.jpg': 'x' })],
    ['unsupported', 'a.txt', '\x7fELF\0\0\0\0'],
  ])('%s: %s', async (reason, name, bytes) => {
    await expect(read(name, bytes)).rejects.toMatchObject({ reason })
  })

  test('an archive that says it unpacks past the limit is refused unopened', async () => {
    // Deflate cannot pack by more than 1,032 to 1, so the claim needs this much behind it.
    const bytes = zip({ 'word/document.xml': randomBytes(400_000) })
    bytes.writeUInt32LE(2 ** 28 + 1, bytes.lastIndexOf('PK\x01\x02') + 24)
    await expect(read('a.docx', bytes)).rejects.toMatchObject({
      reason: 'too-large',
      message: expect.stringContaining('256 MB'),
    })
  })

  test('a file past the size limit, or of an unknown type', async () => {
    const large = { url: 'https://a.test/a.txt', bytes: new Uint8Array(MAX_BYTES + 1) }
    await expect(extract(large)).rejects.toMatchObject({ reason: 'too-large' })
    await expect(extract(resource('a.png', 'x', 'image/png'))).rejects.toMatchObject({
      reason: 'unsupported',
    })
  })
})

describe('the type', () => {
  test.each([
    ['download.jsp', 'text/html', docx(paragraph('Words')), 'docx'],
    ['report.xls', 'application/vnd.ms-excel', '<html><table><td>Words', 'html'],
    ['README.md', 'text/plain', '# Words', 'md'],
    ['page', undefined, '<!DOCTYPE html><p>Words', 'html'],
    ['source.html', 'text/plain', 'Words', 'txt'],
  ])('of %s, sent as %s, is found from its bytes first', async (name, contentType, bytes, type) => {
    expect(await extract(resource(name, bytes, contentType))).toMatchObject({ type, text: 'Words' })
  })

  test.each([
    ['application/octet-stream', 'download.jsp?id=1', true],
    ['application/octet-stream', 'form.wps', true],
    ['application/zip', 'a.docx', true],
    ['application/octet-stream', 'setup.pkg', false],
    ['application/json', 'a', false],
  ])('%s at %s is worth downloading: %s', (contentType, name, expected) => {
    expect(mayBeReadable(contentType, `https://a.test/${name}`)).toBe(expected)
  })
})
