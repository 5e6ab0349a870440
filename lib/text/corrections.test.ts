import fc from 'fast-check'
import { expect, test } from 'vitest'
import { corrections } from './corrections.ts'
import { fold } from './fold.ts'
import { respell } from './spelling.ts'

function vocabularyOf(...documents) {
  const words = documents.map((text) => new Set(text.match(/[a-z]+/g)))
  const count = (text) =>
    /[a-z]/.test(text)
      ? words.filter((set) => set.has(text)).length
      : documents.filter((d) => d.includes(text)).length
  const all = [...new Set(words.flatMap((set) => [...set]))]
  return {
    count,
    startingWith: (prefix) => all.filter((w) => w.startsWith(prefix)).map((w) => [w, count(w)]),
  }
}

const index = vocabularyOf(
  '成都是四川的省会，火锅很有名。',
  '这是了不起的成就。银行九点开门。',
  '北京大学图书馆在西安没有分馆。',
  '在命令行里重写绿色的策略。',
  '文件保存在本地。',
  'the database receives a table of replication settings',
  'a cable and a table',
)

test.each([
  ['chengdu', '成都'],
  ['ChengDu', '成都'],
  ['cheng du', '成都'],
  ['liaobuqi', '了不起'],
  ['yinhang', '银行'],
  ["xi'an", '西安'],
  ['xian', '西安'],
  ['lvse', '绿色'],
  ['celue', '策略'],
  ['chongxie', '重写'],
  ['minglinghang', '命令行'],
  ['beijingdaxuetushuguan', '北京大学图书馆'],
  ['chengduhuoguo', '成都 火锅'],
  ['bjdx', '北京大学'],
  ['背景大学', '北京大学'],
  ['图书管', '图书馆'],
  ['databse', 'database'],
  ['adtabase', 'database'],
  ['replicashon', 'replication'],
  ['gable', 'table'],
  ['databse setings', 'database settings'],
  ['chengdu databse', '成都 database'],
  ['"chengdu" OR yinhang -tabel site:databse.org', '"成都" OR 银行 -tabel site:databse.org'],
  ['intitle:databse filetype:tabel', 'intitle:database filetype:tabel'],
])('%s is corrected to %s', (typed, meant) => {
  expect(corrections(typed, index)[0]).toBe(meant)
})

test.each([
  ['the wrong reading of a polyphone', 'yinxing'],
  ['the wrong reading of a place name', 'chengdou'],
  ['a word that the index does not hold', 'shanghai'],
  ['a word that shares a character but not the sound', '本田'],
  ['a model number', 'table7'],
  ['a short word', 'tha'],
  ['more unknown letters than anybody mistypes', 'beijingdaxuetushuguan,'.repeat(4)],
  ['words that the index holds', '成都 table'],
])('nothing is offered for %s', (_, typed) => {
  expect(corrections(typed, index)).toEqual([])
})

test('a longer word is found though commoner ones sound like its start', () => {
  const common = '即使，及时，几十，计时，基石，技师，集市，几时'
  expect(corrections('jishiben', vocabularyOf(common, common, '记事本'))[0]).toBe('记事本')
})

test('a real word is corrected to a usual homophone, and never to a far rarer one', () => {
  expect(corrections('权利', vocabularyOf('权力的边界'))).toEqual(['权力'])
  expect(corrections('书房', vocabularyOf('以对数方式细分'))).toEqual([])
})

test('a correction is in simplified characters', () => {
  const folding = { ...index, count: (text) => vocabularyOf('云计算').count(fold(text)) }
  expect(corrections('yunjisuan', folding)).toEqual(['云计算'])
})

test('a letter left out is likelier than a wrong one, and initials than a rare abbreviation', () => {
  const words = vocabularyOf('true 操作系统', 'true 操作系统', 'trace czt')
  expect([corrections('trce', words)[0], corrections('czxt', words)[0]]).toEqual(['trace', '操作系统'])
})

test('any single slip in a word of five letters or more is undone', () => {
  const letter = fc.constantFrom(...'abcxyz')
  const undone = (word, place, added, kind) => {
    const at = place % (word.length - 1)
    const [head, tail] = [word.slice(0, at), word.slice(at)]
    const slips = [added + tail, added + tail.slice(1), tail.slice(1), tail[1] + tail[0] + tail.slice(2)]
    const typed = head + slips[kind]
    return typed === word || respell(typed, vocabularyOf(word))[0] === word
  }
  const word = fc.string({ unit: letter, minLength: 5, maxLength: 10 })
  fc.assert(fc.property(word, fc.nat(), letter, fc.nat(3), undone), { seed: 1, numRuns: 1000 })
})

test('any query gives a few corrections at most, none of them the query itself', () => {
  const unit = fc.constantFrom(
    'a',
    'n',
    'xi',
    'cheng',
    'du',
    ' ',
    "'",
    '-',
    '"',
    ':',
    '成',
    '度',
    '😀',
    'tabel',
  )
  const holds = (query) => {
    const found = corrections(query, index)
    return found.length <= 5 && !found.includes(query)
  }
  fc.assert(fc.property(fc.string({ unit, maxLength: 30 }), holds), { seed: 1, numRuns: 100 })
})
