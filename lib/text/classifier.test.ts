import { expect, test } from 'vitest'
import { Classifier } from './classifier.ts'

const page = (text, category?) => ({ title: '', text, category })
const SPORT = [
  '足球联赛昨晚结束，主队前锋进球。',
  '篮球比赛中客队获胜，教练称赞球员。',
  '球员进球，主队赢得比赛。',
]
const FOOD = [
  '红烧肉的做法：五花肉切块，加酱油小火炖。',
  '番茄炒蛋的做法：鸡蛋打散，大火快炒。',
  '鸡肉切块，加酱油大火炒。',
]
const OTHER = ['Interest rates rose again.', '床前明月光', 'The index is rebuilt.']
const background = [...SPORT, ...FOOD, ...OTHER].map((text) => page(text))

test('an unseen page gets the category whose words it shares, in either script', () => {
  const classifier = new Classifier(
    [page(SPORT[0], 4), page(SPORT[1], 4), page(FOOD[0], 7), page(FOOD[1], 7)],
    background,
  )
  const labels = [SPORT[2], FOOD[2], '籃球聯賽的教練', ...OTHER, ''].map((text) =>
    classifier.classify(page(text)),
  )
  expect(labels).toEqual([4, 7, 4, undefined, undefined, undefined, undefined])
})

test('many examples of one category do not drown a single one of another', () => {
  const many = Array.from({ length: 200 }, (_, at) => page(`${SPORT[at % 3]} 鸡蛋 ${at}`, 0))
  expect(new Classifier([...many, page(FOOD[1], 1)], []).classify(page('炒鸡蛋的做法'))).toBe(1)
})

test('a lone category takes the pages like its examples, and not all that share a footer with them', () => {
  const signed = (text) => page(`${text} 版权所有，转载请注明出处。`, 0)
  const classifier = new Classifier(
    [signed(SPORT[0]), signed(SPORT[2])],
    background.map(({ text }) => signed(text)),
  )
  const labels = ['主队球员进球，赢得联赛。', ...FOOD].map((text) => classifier.classify(signed(text)))
  expect(labels).toEqual([0, undefined, undefined, undefined])
})
