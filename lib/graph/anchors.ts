/** What one page may be credited with. The index counts a word in link texts seven times at most. */
const TEXTS_PER_PAGE = 8
const BYTES_PER_PAGE = 400
/** A longer link holds a teaser and not a name; its start is kept. In UTF-8 this is under 256 bytes. */
const LONGEST_TEXT = 80
/** A text that leads to more pages of one site than this ("Next", 详情, "Download") describes none of them. */
const MOST_TARGETS = 8
/** On a small site these lead to too few pages for that rule to catch them. */
const GENERIC =
  /^\P{L}*(?:next|prev(?:ious)?|up|back|top|(?:click )?here|(?:(?:read|learn|see) )?more|link|this|[上下]一[页頁篇章节]|返回|(?:查看|了解)?(?:更多|详情)|(?:点击)?这里|点击查看|阅读全文)?(?: page)?\P{L}*$/iu

/**
 * Gathers the texts of the links into each page. They are kept as bytes, because ten million strings would not
 * fit beside the graph. A page keeps the first texts that it is given, which in a shuffled order are its usual ones.
 */
export class AnchorTexts {
  /** For each of a page's places, a text's hash and its number of links: one cache line a page. */
  private readonly tallies: Int32Array
  /** Where the text of each place lies in `space`. */
  private readonly starts: Uint32Array
  private readonly lengths: Uint8Array
  /** How many pages a text leads to within a site, by hash. A collision adds one or two, which is harmless. */
  private readonly spread: Uint8Array
  private readonly space = new ArrayBuffer(0, { maxByteLength: 2 ** 32 })
  private bytes = Buffer.alloc(0)
  private used = 0

  constructor(private readonly sites: ArrayLike<number>) {
    const places = sites.length * TEXTS_PER_PAGE
    this.tallies = new Int32Array(2 * places)
    this.starts = new Uint32Array(places)
    this.lengths = new Uint8Array(places)
    this.spread = new Uint8Array(2 ** Math.ceil(Math.log2(2 * places + 4096)))
  }

  add(page: number, given: string): void {
    const text =
      given.length > LONGEST_TEXT ? given.slice(0, LONGEST_TEXT).replace(/\w+$|\p{Cs}$/u, '') : given
    const hash = hashOf(text, this.sites[page])
    const { tallies } = this
    for (let place = page * TEXTS_PER_PAGE; place < (page + 1) * TEXTS_PER_PAGE; place++) {
      if (tallies[2 * place] !== hash) continue
      tallies[2 * place + 1]++
      return
    }
    if (this.isTooSpread(hash) || GENERIC.test(text)) return
    const place = this.freePlace(page)
    if (place !== undefined) this.keep(place, hash, text)
  }

  /** A text a line. One that three links use stands twice, and one that nine use three times. */
  of(page: number): string {
    const lines: string[] = []
    for (let place = page * TEXTS_PER_PAGE; place < (page + 1) * TEXTS_PER_PAGE; place++) {
      if (this.isFree(place)) continue
      const text = this.bytes.toString('utf8', this.starts[place], this.starts[place] + this.lengths[place])
      for (const links of [1, 3, 9]) if (this.tallies[2 * place + 1] >= links) lines.push(text)
    }
    return lines.sort().join('\n')
  }

  private isTooSpread(hash: number): boolean {
    return this.spread[hash & (this.spread.length - 1)] > MOST_TARGETS
  }

  private isFree(place: number): boolean {
    return this.lengths[place] === 0 || this.isTooSpread(this.tallies[2 * place])
  }

  private freePlace(page: number): number | undefined {
    let free: number | undefined
    let bytes = 0
    for (let place = page * TEXTS_PER_PAGE; place < (page + 1) * TEXTS_PER_PAGE; place++) {
      if (this.isFree(place)) free ??= place
      else bytes += this.lengths[place]
    }
    return bytes < BYTES_PER_PAGE ? free : undefined
  }

  private keep(place: number, hash: number, text: string): void {
    if (this.used + 3 * LONGEST_TEXT > this.bytes.length) {
      this.space.resize(this.used + 2 ** 18)
      this.bytes = Buffer.from(this.space, 0, this.space.byteLength)
    }
    this.spread[hash & (this.spread.length - 1)]++
    this.tallies[2 * place] = hash
    this.tallies[2 * place + 1] = 1
    this.starts[place] = this.used
    this.lengths[place] = this.bytes.write(text, this.used)
    this.used += this.lengths[place]
  }
}

/** FNV-1a, with its high bits folded into the low ones that pick a slot. */
function hashOf(text: string, seed: number): number {
  let hash = Math.imul(seed + 1, 0x9e3779b1)
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash ^ (hash >>> 15)
}
