import { standardDictionary } from './dictionary.ts'
import { englishTags } from './english-tags.ts'
import { fold } from './fold.ts'
import type { Word } from './segmenters.ts'
import { guessTag } from './unknown-word-tags.ts'

/** `tag` is from jieba's set, which follows Peking University's: n, v, a, nr (person), ns (place) and so on. */
export interface TaggedWord extends Word {
  tag: string
}

/** Surnames that seldom start an ordinary word. */
const SURNAMES =
  '王李张刘陈杨赵吴徐孙朱胡郭何罗郑梁谢宋唐韩冯邓曹彭曾肖萧董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭陆范汪廖贾韦邹孟熊秦邱尹薛闫阎侯陶贺郝龚邵覃戴莫孔汤傅鲁毛周'

/** What the dictionary gives to characters that its makers did not classify, 很 and 车 among them. */
const NO_PART_OF_SPEECH = ['zg', 'g', 'x']

/** Tags the words of `text`. `operatorTags` holds the user dictionary's, by folded word. */
export function tagWords(
  text: string,
  words: readonly Word[],
  operatorTags?: ReadonlyMap<string, string>,
): TaggedWord[] {
  const english = englishTags(text)
  return words.map(({ word, start, end }) => {
    const folded = fold(word)
    return { word, tag: operatorTags?.get(folded) ?? tagOf(folded, english[start]), start, end }
  })
}

function tagOf(word: string, english: string | undefined): string {
  if (/^\p{sc=Han}/u.test(word)) return hanTag(word)
  if (/^[\d.,]*\d%?$/.test(word)) return 'm'
  return /[\p{L}\p{N}]/u.test(word) ? (english ?? 'eng') : 'x'
}

function hanTag(word: string): string {
  const listed = standardDictionary().tag(word)
  if (listed === undefined || NO_PART_OF_SPEECH.includes(listed)) return guessTag(word)
  return listed === 'nr' && !SURNAMES.includes(word[0]) && isOrdinary(word) ? 'n' : listed
}

/** The dictionary calls 73,000 words people, among them 索引, 文明 and 严格把关. */
function isOrdinary(word: string): boolean {
  const isCommon = (half: string): boolean => standardDictionary().frequency(half) > 100
  return word.length <= 2 || (word.length === 4 && isCommon(word.slice(0, 2)) && isCommon(word.slice(2)))
}
