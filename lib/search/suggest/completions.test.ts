import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Completions } from './completions.ts'
import { doesSpell, keyOf } from './spelling-keys.ts'

function complete(typed: string, texts: string[]) {
  const completions = new Completions()
  for (const text of texts) completions.add(text, 1)
  Array.from(completions.shelve())
  const key = keyOf(typed)
  return completions
    .candidates(key, 1000)
    .filter((one) => doesSpell(key, one.key))
    .map((one) => one.text)
    .sort()
}

const TEXTS = [
  '银行',
  '银行卡',
  '行走',
  '成都',
  '重庆火锅',
  '西安',
  '開通業務',
  'Linux 命令',
  'U盘启动',
  '软件 RAID',
  '绿茶',
]

test.each([
  ['银', ['银行', '银行卡']],
  ['yinhang', ['银行', '银行卡']],
  ['yinh', ['银行', '银行卡']],
  ['yhk', ['银行卡']],
  ['银h', ['银行', '银行卡']],
  ['yinxing', []],
  ['cheng du', ['成都']],
  ['cqhg', ['重庆火锅']],
  ["xi'an", ['西安']],
  ['开通', ['開通業務']],
  ['ＬＩＮ', ['Linux 命令']],
  ['linux ming', ['Linux 命令']],
  ['upan', ['U盘启动']],
  ['rjraid', ['软件 RAID']],
  ['lvcha', ['绿茶']],
])('%s completes to %j', (typed, expected) => {
  expect(complete(typed, TEXTS)).toEqual(expected)
})

test('the shelves give what reading every text would give', () => {
  const typed = fc.array(
    fc.constantFrom(...'y h k x i a n u p l c d q r j yin hang xi chong 银 行 盘'.split(' ')),
    { minLength: 1, maxLength: 3 },
  )
  fc.assert(
    fc.property(typed, (parts) => {
      const key = parts.join('')
      expect(complete(key, TEXTS)).toEqual(TEXTS.filter((text) => doesSpell(key, keyOf(text))).sort())
    }),
    { seed: 1, numRuns: 1000 },
  )
})
