import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readWordFile } from './word-file.ts'
import { STOP_LIST, SYNONYMS, USER_WORDS } from './word-lists.ts'

const read = (list, text) => [...readWordFile(list, Buffer.from(text))].map((item) => item.entry ?? item)

const WORDS = [
  { word: '云计算', frequency: 5000, tag: 'n' },
  { word: '优税猫', frequency: null, tag: 'nz' },
  { word: 'Edu Trust认证', frequency: 20, tag: null },
  { word: '台中', frequency: null, tag: null },
]

test.each([
  ["jieba's format", '云计算 5000 n\n优税猫 nz\nEdu Trust认证 20\n台中\n'],
  [
    'a byte-order mark, CRLF and empty rows',
    '\ufeff云计算 5000 n\r\n\r\n优税猫 nz \r\nEdu Trust认证 20\r\n台中',
  ],
  ['tabs and capitals', '云计算\t5000\tN\n优税猫\t\tNZ\nEdu Trust认证\t20\t\n台中\t\t\n'],
  ['wide spaces', '云计算　5000　n\n优税猫　nz\nEdu Trust认证　20\n台中\n'],
  ['quotes', '"云计算","5,000","n"\n"优税猫","","nz"\n"Edu Trust认证","20",""\n"台中","",""\n'],
  [
    'a title above a header',
    'sep=;\n2024 年整理;;\n;;\n词语;词频;词性\n云计算;5000;n\n优税猫;;nz\nEdu Trust认证;20;\n台中;;',
  ],
  ['columns in another order', 'Word,POS,Frequency\n云计算,n,5000\n优税猫,nz,\nEdu Trust认证,,20\n台中,,'],
  [
    'the word in a later column, beside others',
    '序号,词性,词语,负责人,词频\n1,n,云计算,张,5000\n2,nz,优税猫,李,\n3,,Edu Trust认证,,20\n4,,台中,王,',
  ],
  [
    'an empty first column and a total',
    '\tword\tfreq\ttag\n\t云计算\t5 000\tn\n\t优税猫\t\tnz\n\tEdu Trust认证\t2.00E+01\n\t台中\nTotal\t5020',
  ],
  [
    'full-width digits, a fixed space and fences',
    '```\n云计算 ５０００ ｎ\n优税猫 nz\nEdu\u00a0Trust认证 20\n台中\n```',
  ],
  ['a header between spaces', 'word freq tag\n云计算 5000 n\n优税猫 nz\nEdu Trust认证 20\n台中'],
])('user words are read from a file with %s', (_, file) => {
  expect(read(USER_WORDS, file)).toEqual(WORDS)
})

test.each([
  ["Solr's format", '# devices\n电脑, 计算机\ni-pod, i pod => ipod\n'],
  ['Chinese commas', '电脑，计算机\ni-pod、i pod => ipod'],
  ['spaces between Chinese words', '电脑 计算机\ni-pod;i pod=>ipod'],
  ['a title above a header', 'Our list\n\nword\tsynonym\n电脑\t计算机\ni-pod\ti pod => ipod'],
  ['whole lines in quotes', '"电脑, 计算机"\r\n"i-pod, i pod => ipod"\r\n'],
])('synonyms are read from a file with %s', (_, file) => {
  expect(read(SYNONYMS, file)).toEqual([
    { words: ['电脑', '计算机'], replacements: [] },
    { words: ['i-pod', 'i pod'], replacements: ['ipod'] },
  ])
})

test.each([
  ['one on each line', '# list\n请问\n，\n?\nplease\n'],
  ["Snowball's comments", ' | a list\n请问\nplease   | politeness\n'],
  ['a title above a header', '停用词表\n停用词\n请问\nplease'],
  ['commas', '请问, please'],
  ['any title above a header', 'Spring review\n\nword\n请问\nplease'],
  ['a column of remarks', 'word,Remarks\n请问,礼貌用语\nplease,polite'],
])('stop words are read from a file with %s', (_, file) => {
  expect(read(STOP_LIST, file)).toEqual([{ word: '请问' }, { word: 'please' }])
})

test('an entry that reads like a column name is kept', () => {
  expect(read(USER_WORDS, 'excel\nword\nnew york').map(({ word }) => word)).toEqual([
    'excel',
    'word',
    'new york',
  ])
})

test('a file whose header has no column of words is refused', () => {
  expect(() => read(USER_WORDS, 'frequency,tag\n5,n')).toThrow('no "word" column')
  expect(() => read(USER_WORDS, '我的词典\n序号\t词频\n1\t5')).toThrow('Line 2')
  expect(read(SYNONYMS, 'word, term')).toEqual([{ words: ['word', 'term'], replacements: [] }])
})

test('a lone cell that reads like a column name is no header, though a spreadsheet pads its row', () => {
  expect(read(USER_WORDS, '词频,,\n词语,词频,词性\n云计算,5,n')).toEqual([
    { word: '云计算', frequency: 5, tag: 'n' },
  ])
  expect(read(USER_WORDS, 'weight,,\nheight,3,n').map(({ word }) => word)).toEqual(['weight', 'height'])
})

test('a faulty line is named, and the others are read', () => {
  expect(read(SYNONYMS, '电脑\n\na => b => c\n手机, 电话')).toEqual([
    { line: 1, error: 'words in "电脑": must be two different words or more' },
    { line: 3, error: expect.stringContaining('replacements') },
    { words: ['手机', '电话'], replacements: [] },
  ])
  expect(read(USER_WORDS, 'word,count\n,5')).toEqual([{ line: 2, error: 'The word is missing in ",5".' }])
  expect(read(USER_WORDS, '我的词典\n甲乙,丙丁\n戊己 1.000').map(({ error }) => error)).toEqual([
    expect.stringContaining('title'),
    expect.stringContaining('part of speech'),
    expect.stringContaining('frequency'),
  ])
})

test.each([
  ['GBK', Buffer.from('b5e7c4d40a', 'hex')],
  ['UTF-16', Buffer.from('word\n', 'utf16le')],
])('a file in %s is refused with the cause', (_, bytes) => {
  expect(() => read(USER_WORDS, bytes)).toThrow('not UTF-8')
})

test('an exported entry is read back with the same words', () => {
  const term = fc.string({ unit: fc.constantFrom(...'云算an1 ,#"=>\\|'), minLength: 1, maxLength: 6 })
  const given = fc.oneof(
    fc.tuple(
      fc.constant(USER_WORDS),
      fc.record({ word: term, frequency: fc.option(fc.nat()), tag: fc.constantFrom(null, 'n', 'brand') }),
    ),
    fc.tuple(fc.constant(STOP_LIST), fc.record({ word: term })),
    fc.tuple(
      fc.constant(SYNONYMS),
      fc.record({ words: fc.array(term, { maxLength: 3 }), replacements: fc.array(term, { maxLength: 2 }) }),
    ),
  )
  const survives = ([list, fields]) => {
    const { data } = list.schema.safeParse(fields)
    if (data)
      expect(read(list, list.format(data))).toEqual([
        data.frequency === null ? { ...data, frequency: expect.toBeOneOf([null, 3]) } : data,
      ])
  }
  fc.assert(fc.property(given, survives), { seed: 1, numRuns: 3000 })
})
