import traditionalToSimplified from 'opencc-js/dict/TSCharacters'

/** What a character is to the tokenizer. */
export const SEPARATOR = 1
export const LETTER = 2
export const DIGIT = 3
/** Of a script written without spaces (Han, kana, Thai) or with glued particles (Hangul). */
export const IDEOGRAPH = 4
/** Accents typed apart, soft hyphens and variation selectors: passed over inside a word. */
export const INVISIBLE = 5
/** One character that stands for several Latin letters, as PDFs write "ﬁ". */
export const LIGATURE = 6

export const KIND_SHIFT = 24
export const CODE_MASK = (1 << KIND_SHIFT) - 1

/** PDFs yield these radical forms for whole characters, and Unicode gives them no compatibility mapping. */
const RADICAL_FORMS =
  '⺠ 民|⻁ 虎|⻄ 西|⻅ 见|⻆ 角|⻉ 贝|⻋ 车|⻓ 长|⻔ 门|⻘ 青|⻙ 韦|⻚ 页|⻛ 风|⻜ 飞|⻝ 食|⻢ 马|⻣ 骨|⻤ 鬼|⻥ 鱼|⻦ 鸟|⻧ 卤|⻨ 麦|⻩ 黄|⻬ 齐|⻮ 齿|⻰ 龙|⻳ 龟'

/** Standard in Hong Kong or Taiwan, and missing from OpenCC's table of characters. */
const REGIONAL_FORMS = '衞 卫|敍 叙|枱 台|粧 妆|糭 粽|衹 只|簷 檐|痺 痹|睪 睾|妳 你'

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u
const PASSED_OVER = /[\u00ad\u200c\u2060\ufeff]|\u200d|[\u0300-\u036f]|\p{Variation_Selector}/u

const simplified = new Map(
  `${traditionalToSimplified}|${RADICAL_FORMS}|${REGIONAL_FORMS}`
    .split('|')
    .map((pair) => pair.split(' ') as [string, string]),
)

/** Filled as characters are met; 0 means not yet. */
const known = new Int32Array(0x110000)

/** A code point's kind and folded form, as `kind << KIND_SHIFT | folded`. */
export function classify(code: number): number {
  return known[code] || learn(code)
}

function learn(code: number): number {
  const folded = foldCharacter(String.fromCodePoint(code))
  known[code] = (kindOf(folded) << KIND_SHIFT) | (folded.codePointAt(0) as number)
  return known[code]
}

function foldCharacter(character: string): string {
  let folded = character.normalize('NFKC').toLowerCase()
  if (/\p{sc=Latin}/u.test(folded)) folded = folded.normalize('NFD').replace(/\p{M}/gu, '')
  // Twice, since a few simplified forms are simplified further.
  folded = simplified.get(folded) ?? folded
  folded = simplified.get(folded) ?? folded
  return folded.length === character.length && [...folded].length === 1 ? folded : character
}

function kindOf(character: string): number {
  if (PASSED_OVER.test(character)) return INVISIBLE
  if (/[\ufb00-\ufb06]/.test(character)) return LIGATURE
  if (/\p{Nd}/u.test(character)) return DIGIT
  if (!/[\p{L}\p{M}\p{Nl}]/u.test(character)) return SEPARATOR
  return UNSPACED.test(character) ? IDEOGRAPH : LETTER
}

/**
 * Folds case, width, accents, radicals and traditional characters.
 * The result is as long as the text, so an offset into one holds in the other.
 */
export function fold(text: string): string {
  let folded = ''
  let copied = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) as number
    const target = classify(code) & CODE_MASK
    const last = code > 0xffff ? at + 1 : at
    if (target !== code) {
      folded += text.slice(copied, at) + String.fromCodePoint(target)
      copied = last + 1
    }
    at = last
  }
  return copied === 0 ? text : folded + text.slice(copied)
}
