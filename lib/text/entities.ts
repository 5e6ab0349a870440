import { fold } from './fold.ts'
import type { TaggedWord } from './parts-of-speech.ts'

export const ENTITY_TYPES = ['person', 'organisation', 'place', 'date', 'number'] as const

export interface Entity {
  text: string
  type: (typeof ENTITY_TYPES)[number]
  start: number
  end: number
}

type Found = Omit<Entity, 'text'>

const DIGITS = '[〇零一二三四五六七八九]'
const YEAR = String.raw`(?:(?:公元前?\d{1,4}|\d{4}|${DIGITS}{4}) ?年代?)`
const SMALL = String.raw`(?:\d{1,2}|[二三]?十${DIGITS}?|${DIGITS})`
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)'
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`
const DATES = new RegExp(
  [
    `(?<!\\d)(?:${YEAR} ?)?${SMALL} ?月(?: ?${SMALL} ?[日号])?`,
    `(?<!\\d)(?:${YEAR}|${SMALL}世纪)`,
    String.raw`\b\d{4}([-/.])\d{1,2}\1\d{1,2}\b|\b\d{1,2}/\d{1,2}/\d{4}\b`,
    String.raw`\b(?:${DAY} ${MONTH}|${MONTH}\.? ${DAY})\b(?:,? \d{4}\b)?|\b${MONTH},? \d{4}\b`,
  ].join('|'),
  'g',
)
/** Only as whole words: 说明天气 holds no 明天. */
const NAMED_DAY =
  /^([今明昨前后]天|[今明去前]年|(星期|周)[一二三四五六日天]|today|tomorrow|yesterday|(mon|tues|wednes|thurs|fri|satur|sun)day)$/
const NUMERALS = '[〇零一二两三四五六七八九十百千万亿]'
const NUMBERS = new RegExp(
  String.raw`(?<![a-z\d.])\d+(?:[.,]\d+)*(?:%|[百千万亿]+| (?:thousand|[mb]illion)\b)?|(?:百分之)?${NUMERALS}+(?:点${DIGITS}+[万亿]?)?`,
  'g',
)

const ORGANISATION_END =
  /(公司|集团|银行|大学|学院|中学|小学|医院|研究[所院]|委员会|协会|学会|基金会|出版社|法院|政府|电视台|俱乐部|[^全格布结]局)$/
const PLACE_END = /^([省市县区镇乡村州岛路街]|地区|自治[区州县]|街道|大街|大道)$/
const TYPES: Record<string, Entity['type']> = {
  nr: 'person',
  nrt: 'person',
  nrfg: 'person',
  ns: 'place',
  nt: 'organisation',
}
/** The words of an organisation's name before its last, at most: 深圳市 腾讯 计算机 系统 有限公司. */
const NAME_WORDS = 5

/** Names, dates and numbers, in order and without overlaps. `words` is a cut of `text` with no overlaps. */
export function findEntities(text: string, words: readonly TaggedWord[]): Entity[] {
  const folded = fold(text)
  const taken = new Uint8Array(text.length)
  const entities: Entity[] = []
  for (const found of [
    ...matches(folded, DATES, 'date'),
    ...words
      .filter(({ word }) => NAMED_DAY.test(fold(word)))
      .map(({ start, end }): Found => ({ type: 'date', start, end })),
    ...organisations(words),
    ...names(text, words),
    ...numbers(folded, words),
  ]) {
    if (taken.subarray(found.start, found.end).includes(1)) continue
    taken.fill(1, found.start, found.end)
    entities.push({ text: text.slice(found.start, found.end), ...found })
  }
  return entities.sort((a, b) => a.start - b.start)
}

function matches(folded: string, pattern: RegExp, type: Entity['type']): Found[] {
  return [...folded.matchAll(pattern)].map(({ 0: match, index }) => ({
    type,
    start: index,
    end: index + match.length,
  }))
}

/** Han numerals count only in a word tagged as one, and not alone: 一起 and 一个 state no number. */
function numbers(folded: string, words: readonly TaggedWord[]): Found[] {
  const numerals = new Set(words.filter(({ tag }) => tag === 'm').map(({ start }) => start))
  return matches(folded, NUMBERS, 'number').filter(
    ({ start, end }) => /\d/.test(folded[start]) || (end - start > 1 && numerals.has(start)),
  )
}

/** A word such as 公司 or 大学, with the nouns before it back to the earliest proper one. */
function organisations(words: readonly TaggedWord[]): Found[] {
  const found: Found[] = []
  for (const [last, { word, end }] of words.entries()) {
    if (!ORGANISATION_END.test(fold(word))) continue
    let start: number | undefined
    for (
      let at = last - 1;
      at >= Math.max(0, last - NAME_WORDS) && /^(n|vn|j|eng|b|l)/.test(words[at].tag);
      at--
    ) {
      if (/^(nr|ns|nt|nz|eng)/.test(words[at].tag)) start = words[at].start
    }
    if (start !== undefined) found.push({ type: 'organisation', start, end })
  }
  // The longest name first: 北京大学 附属 中学 before 北京大学.
  return found.reverse()
}

/** Words tagged as names, joined where one name takes several: Ada Lovelace, 卡尔·马克思, 海淀 区. */
function names(text: string, words: readonly TaggedWord[]): Found[] {
  const found: Found[] = []
  for (const { word, tag, start, end } of words) {
    const type = TYPES[tag]
    const last = found.at(-1)
    const gap = last && start - last.end <= 1 ? text.slice(last.end, start) : undefined
    const continuesPlace = last?.type === 'place' && gap === '' && PLACE_END.test(fold(word))
    const continuesName = last?.type === type && gap === ' ' && /^[A-Za-z]/.test(word)
    const continuesPerson =
      last?.type === 'person' && (/^[·•・]$/.test(gap ?? '') || (gap === '' && type === 'person'))
    if (last && (continuesPlace || continuesName || continuesPerson)) last.end = end
    else if (type) found.push({ type, start, end })
  }
  return found.filter(({ start, end }) => end - start > 1)
}
