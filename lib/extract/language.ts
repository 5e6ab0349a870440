const SAMPLE_LENGTH = 2000
/** Technical Chinese is often more Latin than Han by count, so a small share decides. */
const WIDE_SHARE = 0.1
const KANA_SHARE = 0.15
const ENGLISH_WORDS = /\b(?:the|and|of|to|is|that|for|with|this|are|you)\b/gi
/** English prose has one such word in about 30 characters; other languages, one in many hundreds. */
const ENGLISH_WORD_SPACING = 80
const SHORT_TEXT = 200

/**
 * A language code such as `zh`. The script outranks what the page declares, since templates say `en` on
 * Chinese sites and untranslated pages say `zh`.
 */
export function languageOf(text: string, declared?: string): string | undefined {
  const sample = sampleOf(text)
  let han = 0
  let kana = 0
  let hangul = 0
  let latin = 0
  let other = 0
  for (let i = 0; i < sample.length; i++) {
    const code = sample.charCodeAt(i)
    if (code < 0x250) latin += code > 0x40 ? 1 : 0
    else if (code < 0x2000) other++
    else if (code >= 0x3040 && code < 0x3100) kana++
    else if (code >= 0x3400 && code < 0xa000) han++
    else if (code >= 0xac00 && code < 0xd7b0) hangul++
  }
  const wide = han + kana + hangul
  if (wide > WIDE_SHARE * (wide + latin + other)) {
    if (hangul > han + kana) return 'ko'
    return kana > KANA_SHARE * wide ? 'ja' : 'zh'
  }
  const code = declared
    ?.trim()
    .toLowerCase()
    .match(/^[a-z]{2,3}(?![a-z])/)?.[0]
  if (code === 'en' && latin >= other) return code
  const englishWords = sample.match(ENGLISH_WORDS)?.length ?? 0
  if (englishWords > 1 && englishWords * ENGLISH_WORD_SPACING > sample.length) return 'en'
  if (code)
    return code === 'en' || (wide === 0 && /^(?:zh|ja|ko)$/.test(code) && latin > SHORT_TEXT)
      ? undefined
      : code
  return latin > 0 && !/[\xc0-\u1fff]/.test(sample) && (englishWords > 0 || latin < SHORT_TEXT)
    ? 'en'
    : undefined
}

/** The start and the middle, since an abstract or a licence may be in another language. */
function sampleOf(text: string): string {
  if (text.length <= SAMPLE_LENGTH) return text
  const middle = text.length >> 1
  return text.slice(0, SAMPLE_LENGTH / 2) + text.slice(middle, middle + SAMPLE_LENGTH / 2)
}
