/** What one page may be credited with. The index counts a word in link texts seven times at most. */
const TEXTS_PER_PAGE = 8
const BYTES_PER_PAGE = 400
/** A longer link holds a teaser and not a name; its start is kept. */
const LONGEST_TEXT = 80
/** A text that leads to more pages of one site than this ("Next", 详情, "Download") describes none of them. */
const MOST_TARGETS = 8
/** On a small site these lead to too few pages for that rule to catch them. */
const GENERIC =
  /^\P{L}*(?:next|prev(?:ious)?|up|back|top|(?:click )?here|(?:(?:read|learn|see) )?more|link|this|[上下]一[页頁篇章节]|返回|(?:查看|了解)?(?:更多|详情)|(?:点击)?这里|点击查看|阅读全文)?(?: page)?\P{L}*$/iu

const NONE = -1
/** A credit is these numbers in `credits`. */
const [PREVIOUS, HASH, LINKS, START, END, CREDIT_SIZE] = [0, 1, 2, 3, 4, 5]

/**
 * Gathers the texts of the links into each page. They are kept as bytes, because ten million strings would not
 * fit beside the graph. A page keeps the first texts that it is given, which in a shuffled order are its usual ones.
 */
export class AnchorTexts {
  private readonly latest: Int32Array
  /** How many pages a text leads to within a site, by hash. A collision adds one or two, which is harmless. */
  private readonly spread: Uint8Array
  private readonly creditSpace = new ArrayBuffer(0, { maxByteLength: 2 ** 32 })
  private readonly credits = new Int32Array(this.creditSpace)
  private readonly byteSpace = new ArrayBuffer(0, { maxByteLength: 2 ** 31 })
  private bytes = Buffer.from(this.byteSpace)
  private creditsUsed = 0
  private bytesUsed = 0

  constructor(private readonly sites: ArrayLike<number>) {
    this.latest = new Int32Array(sites.length).fill(NONE)
    this.spread = new Uint8Array(2 ** Math.ceil(Math.log2(sites.length * TEXTS_PER_PAGE * 2 + 4096)))
  }

  add(page: number, given: string): void {
    const text =
      given.length > LONGEST_TEXT ? given.slice(0, LONGEST_TEXT).replace(/\w+$|\p{Cs}$/u, '') : given
    const hash = hashOf(text, this.sites[page])
    const slot = hash & (this.spread.length - 1)
    if (this.spread[slot] > MOST_TARGETS) return
    const { credits } = this
    let [texts, bytes] = [0, 0]
    for (let credit = this.latest[page]; credit !== NONE; credit = credits[credit + PREVIOUS]) {
      if (credits[credit + HASH] === hash) return void credits[credit + LINKS]++
      if (this.isTooSpread(credit)) continue
      texts++
      bytes += credits[credit + END] - credits[credit + START]
    }
    if (texts >= TEXTS_PER_PAGE || bytes >= BYTES_PER_PAGE || GENERIC.test(text)) return
    this.spread[slot]++
    this.append(page, hash, text)
  }

  /** A text a line. One that three links use stands twice, and one that nine use three times. */
  of(page: number): string {
    const { credits } = this
    const lines: string[] = []
    for (let credit = this.latest[page]; credit !== NONE; credit = credits[credit + PREVIOUS]) {
      if (this.isTooSpread(credit)) continue
      const text = this.bytes.toString('utf8', credits[credit + START], credits[credit + END])
      for (const links of [1, 3, 9]) if (credits[credit + LINKS] >= links) lines.push(text)
    }
    return lines.sort().join('\n')
  }

  private isTooSpread(credit: number): boolean {
    return this.spread[this.credits[credit + HASH] & (this.spread.length - 1)] > MOST_TARGETS
  }

  private append(page: number, hash: number, text: string): void {
    const credit = this.creditsUsed
    this.creditsUsed += CREDIT_SIZE
    if (this.creditsUsed > this.credits.length) this.creditSpace.resize((this.creditsUsed + 2 ** 16) * 4)
    if (this.bytesUsed + 3 * LONGEST_TEXT > this.bytes.length) {
      this.byteSpace.resize(this.bytesUsed + 2 ** 18)
      this.bytes = Buffer.from(this.byteSpace)
    }
    const { credits } = this
    credits[credit + PREVIOUS] = this.latest[page]
    credits[credit + HASH] = hash
    credits[credit + LINKS] = 1
    credits[credit + START] = this.bytesUsed
    this.bytesUsed += this.bytes.write(text, this.bytesUsed)
    credits[credit + END] = this.bytesUsed
    this.latest[page] = credit
  }
}

/** FNV-1a, with its high bits folded into the low ones that pick a slot. */
function hashOf(text: string, seed: number): number {
  let hash = Math.imul(seed + 1, 0x9e3779b1)
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash ^ (hash >>> 15)
}
