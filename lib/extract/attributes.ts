import { decodeHTMLAttribute } from 'entities/decode'

/** Attributes past this many on one element are ignored. */
const MAX_ATTRIBUTES = 64

/** The attributes of the start tag being read, as offsets, so that only those asked for become strings. */
export class Attributes {
  /** Name start, name end, value start and value end of each. */
  private readonly offsets = new Int32Array(4 * MAX_ATTRIBUTES)
  private length = 0
  /** A bit for each name, by its first letter and length. Most look-ups are for a name that is not there. */
  private present = 0

  constructor(private readonly html: string) {}

  get isEmpty(): boolean {
    return this.length === 0
  }

  clear(): void {
    this.length = this.present = 0
  }

  add(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    const { offsets, length } = this
    if (length === offsets.length) return
    offsets[length] = nameStart
    offsets[length + 1] = nameEnd
    offsets[length + 2] = valueStart
    offsets[length + 3] = valueEnd
    this.length += 4
    this.present |= 1 << (this.html.charCodeAt(nameStart) + nameEnd - nameStart)
  }

  /** `name` is in lower case. */
  get(name: string): string | undefined {
    if ((this.present & (1 << (name.charCodeAt(0) + name.length))) === 0) return undefined
    const { offsets, html } = this
    for (let at = 0; at < this.length; at += 4) {
      if (offsets[at + 1] - offsets[at] !== name.length || !this.spells(offsets[at], name)) continue
      const value = html.slice(offsets[at + 2], offsets[at + 3])
      return value.includes('&') ? decodeHTMLAttribute(value) : value
    }
    return undefined
  }

  private spells(start: number, name: string): boolean {
    for (let i = 0; i < name.length; i++) {
      if ((this.html.charCodeAt(start + i) | 0x20) !== name.charCodeAt(i)) return false
    }
    return true
  }
}
