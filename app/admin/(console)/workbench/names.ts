import type { Entity } from '../../../../lib/text/entities.ts'
import type { Method } from '../../../../lib/text/segmenters.ts'
import type { Phrase } from '../../kit/language.tsx'

export const METHODS: Record<Method, Phrase> = {
  jieba: ['Statistical (the default)', '统计分词（默认）'],
  forward: ['Forward maximum', '正向最大匹配'],
  reverse: ['Reverse maximum', '逆向最大匹配'],
  bidirectional: ['Bidirectional', '双向最大匹配'],
  fewest: ['Fewest words', '最少切分'],
  full: ['Full cut', '全切分'],
  ngram: ['N-gram', 'N 元切分'],
}

export const ENTITIES: Record<Entity['type'], Phrase> = {
  person: ['People', '人名'],
  organisation: ['Organisations', '机构'],
  place: ['Places', '地名'],
  date: ['Dates', '日期'],
  number: ['Numbers', '数字'],
}

/** The first letter of an ICTCLAS tag is its class of word. */
export const CLASSES: Record<string, Phrase | undefined> = {
  a: ['adjective', '形容词'],
  b: ['attribute', '区别词'],
  c: ['conjunction', '连词'],
  d: ['adverb', '副词'],
  f: ['direction', '方位词'],
  i: ['idiom', '成语'],
  j: ['abbreviation', '简称'],
  l: ['set phrase', '习用语'],
  m: ['numeral', '数词'],
  n: ['noun', '名词'],
  p: ['preposition', '介词'],
  q: ['measure', '量词'],
  r: ['pronoun', '代词'],
  s: ['location', '处所词'],
  t: ['time', '时间词'],
  u: ['particle', '助词'],
  v: ['verb', '动词'],
  y: ['modal', '语气词'],
}
