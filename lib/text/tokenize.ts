import * as folding from './fold.ts'

// Bound here, as the compiler folds a module's own constants into its loops but loads imported ones at each use.
const { CODE_MASK, classify, DIGIT, IDEOGRAPH, INVISIBLE, KIND_SHIFT, LETTER, LIGATURE, SEPARATOR } = folding

/** One ideograph that starts a run. */
export const CHARACTER = 0
/** One ideograph straight after another: the two form a pair at the earlier one's position. */
export const NEXT_CHARACTER = 1
/** A run of letters or of digits. */
export const WORD = 2
/** A whole such as `ddr5` or `count++`. Its parts follow as words, the first at the same position. */
export const COMPOUND = 3

/** Longer words are known by their start. */
export const MAX_WORD_LENGTH = 64
/** More changes between letters and digits than this make a hash or a code, whose parts mean nothing. */
const MAX_PARTS = 4

const [HASH, PLUS, DOT] = [0x23, 0x2b, 0x2e]

/** Zeros before and after the copy of a text, so that looking around a word needs no test of bounds. */
const MARGIN = 2

export function textOf(codes: Int32Array, from: number, to: number): string {
  let text = ''
  for (let at = from; at < to; at++)
    text += codes[at] > 0xffff ? String.fromCodePoint(codes[at]) : String.fromCharCode(codes[at])
  return text
}

function codePointAt(units: Uint16Array, at: number): number {
  const unit = units[at]
  if ((unit & 0xfc00) !== 0xd800 || (units[at + 1] & 0xfc00) !== 0xdc00) return unit
  return 0x10000 + ((unit & 0x3ff) << 10) + (units[at + 1] & 0x3ff)
}

const foldedAt = (units: Uint16Array, at: number): number => classify(units[at]) & CODE_MASK

function isAlphanumericAt(units: Uint16Array, at: number): boolean {
  const kind = classify(units[at]) >> KIND_SHIFT
  return kind === LETTER || kind === DIGIT
}

/**
 * Cuts text into ideographs and words, for the index, the query and highlights alike.
 * Tokens land in arrays that the next `scan` reuses, so that indexing allocates nothing for a token.
 * Punctuation takes no position.
 */
export class Tokenizer {
  count = 0
  /** How many positions the tokens take. */
  length = 0
  kinds = new Uint8Array(0)
  positions = new Int32Array(0)
  /** Token `i` was written at `starts[i]` up to `ends[i]`. */
  starts = new Int32Array(0)
  ends = new Int32Array(0)
  /** Token `i`, folded, is the code points `codes[firstCodes[i]]` up to `codes[lastCodes[i]]`, that one excluded. */
  codes = new Int32Array(0)
  firstCodes = new Int32Array(0)
  lastCodes = new Int32Array(0)

  /** The text, copied: reading a typed array is several times quicker than reading a string of unknown make. */
  private units = new Uint16Array(0)
  private unitBytes = Buffer.alloc(0)
  private codeCount = 0
  /** Where each later part of the current word starts: in the text, then in `codes`. */
  private readonly cuts = new Int32Array(2 * MAX_PARTS)

  scan(text: string): void {
    this.load(text)
    const { units } = this
    const end = MARGIN + text.length
    let inRun = false
    for (let at = MARGIN; at < end; ) {
      const code = codePointAt(units, at)
      const classified = classify(code)
      const kind = classified >> KIND_SHIFT
      const next = code > 0xffff ? at + 2 : at + 1
      if (kind === IDEOGRAPH) {
        this.codes[this.codeCount++] = classified & CODE_MASK
        this.add(inRun ? NEXT_CHARACTER : CHARACTER, at, next, this.codeCount - 1, this.codeCount)
        inRun = true
        at = next
      } else if (kind === LETTER || kind === DIGIT || kind === LIGATURE) {
        inRun = false
        at = this.scanWord(at, kind === DIGIT ? DIGIT : LETTER)
      } else {
        inRun &&= kind === INVISIBLE
        at = next
      }
    }
  }

  /** Token `index`, folded. */
  text(index: number): string {
    return textOf(this.codes, this.firstCodes[index], this.lastCodes[index])
  }

  /** Returns where the word ends. Nearly every word is of one kind throughout, and takes only this loop. */
  private scanWord(start: number, kind: number): number {
    const { codes, units } = this
    // One code is left free before the word, for the dot of ".net".
    const first = this.codeCount + 1
    let last = first
    let at = start
    let classified = classify(units[at])
    for (; classified >> KIND_SHIFT === kind; classified = classify(units[++at]))
      codes[last++] = classified & CODE_MASK
    this.codeCount = last
    const after = classified & CODE_MASK
    const isPlain =
      classified >> KIND_SHIFT === SEPARATOR && after < 0xd800 && after !== PLUS && after !== HASH
    if (!isPlain || foldedAt(units, start - 1) === DOT) return this.scanRest(start, at, first, kind === DIGIT)
    this.add(WORD, start, at, first, last)
    return at
  }

  private scanRest(start: number, at: number, first: number, inDigits: boolean): number {
    const { codes, units } = this
    let last = this.codeCount
    let parts = 1
    for (;;) {
      const code = codePointAt(units, at)
      const classified = classify(code)
      const kind = classified >> KIND_SHIFT
      if (kind === LETTER || kind === DIGIT) {
        if ((kind === DIGIT) !== inDigits) {
          inDigits = !inDigits
          this.cut(parts++, at, last)
        }
        codes[last++] = classified & CODE_MASK
      } else if (kind === LIGATURE) {
        for (const letter of String.fromCharCode(code).normalize('NFKC')) codes[last++] = letter.charCodeAt(0)
      } else if (kind !== INVISIBLE) break
      at += code > 0xffff ? 2 : 1
    }
    this.codeCount = last
    if (parts === 1 && !inDigits) return this.addLetters(start, at, first)
    if (parts === 1 || parts > MAX_PARTS) this.add(WORD, start, at, first, last)
    else this.addParts(parts, start, at, first)
    return at
  }

  private cut(part: number, at: number, code: number): void {
    if (part >= MAX_PARTS) return
    this.cuts[2 * part - 2] = at
    this.cuts[2 * part - 1] = code
  }

  private addParts(parts: number, start: number, end: number, first: number): void {
    this.add(COMPOUND, start, end, first, this.codeCount)
    for (let part = 0; part < parts; part++) {
      const isLast = part === parts - 1
      const partEnd = isLast ? end : this.cuts[2 * part]
      const last = isLast ? this.codeCount : this.cuts[2 * part + 1]
      this.add(WORD, start, partEnd, first, last)
      start = partEnd
      first = last
    }
  }

  /** Adds a word of letters, with the signs that belong to `c++`, `c#` and `.net`. Returns where it ends. */
  private addLetters(start: number, end: number, first: number): number {
    const { codes, units } = this
    const last = this.codeCount
    const isLetter = last - first === 1
    const after = foldedAt(units, end)
    if (after === PLUS && foldedAt(units, end + 1) === PLUS) {
      codes[this.codeCount++] = PLUS
      codes[this.codeCount++] = PLUS
      this.add(isLetter ? WORD : COMPOUND, start, end + 2, first, last + 2)
      if (isLetter) return end + 2
    } else if (after === HASH && isLetter) {
      codes[this.codeCount++] = HASH
      this.add(WORD, start, end + 1, first, last + 1)
      return end + 1
    } else if (last - first === 3 && this.spellsNet(first) && foldedAt(units, start - 1) === DOT) {
      const isGlued = isAlphanumericAt(units, start - 2)
      codes[first - 1] = DOT
      this.add(isGlued ? COMPOUND : WORD, start - 1, end, first - 1, last)
      if (!isGlued) return end
    }
    this.add(WORD, start, end, first, last)
    return end
  }

  private spellsNet(first: number): boolean {
    return this.codes[first] === 0x6e && this.codes[first + 1] === 0x65 && this.codes[first + 2] === 0x74
  }

  private add(kind: number, start: number, end: number, first: number, last: number): void {
    const index = this.count++
    this.kinds[index] = kind
    this.positions[index] = kind === COMPOUND ? this.length : this.length++
    this.starts[index] = start - MARGIN
    this.ends[index] = end - MARGIN
    this.firstCodes[index] = first
    this.lastCodes[index] = Math.min(last, first + MAX_WORD_LENGTH)
  }

  private load(text: string): void {
    this.count = 0
    this.length = 0
    this.codeCount = 0
    this.reserve(text.length)
    const { units } = this
    // A call into Node costs as much as copying this many by hand.
    if (text.length > 32) this.unitBytes.write(text, 2 * MARGIN, 'utf16le')
    else for (let at = 0; at < text.length; at++) units[MARGIN + at] = text.charCodeAt(at)
    units[MARGIN + text.length] = 0
    units[MARGIN + text.length + 1] = 0
  }

  private reserve(textLength: number): void {
    // "a1" is three tokens, and a ligature alone is four codes.
    const most = 2 * textLength + 2
    if (most <= this.kinds.length) return
    const size = Math.max(most, 2 * this.kinds.length, 256)
    this.kinds = new Uint8Array(size)
    this.positions = new Int32Array(size)
    this.starts = new Int32Array(size)
    this.ends = new Int32Array(size)
    this.firstCodes = new Int32Array(size)
    this.lastCodes = new Int32Array(size)
    this.codes = new Int32Array(2 * size)
    this.units = new Uint16Array(size / 2 + 2 * MARGIN)
    this.unitBytes = Buffer.from(this.units.buffer)
  }
}

export interface Token {
  kind: number
  /** Folded, not stemmed. */
  text: string
  position: number
  start: number
  end: number
}

const shared = new Tokenizer()

/** The tokens of a short text, as objects. For long texts, scan with a `Tokenizer`. */
export function tokenize(text: string): Token[] {
  shared.scan(text)
  const tokens: Token[] = []
  for (let index = 0; index < shared.count; index++) {
    tokens.push({
      kind: shared.kinds[index],
      text: shared.text(index),
      position: shared.positions[index],
      start: shared.starts[index],
      end: shared.ends[index],
    })
  }
  return tokens
}
