/** One 32-bit access at any bit offset holds this many bits. */
const MAX_BITS = 24
/** Bit access touches whole words, so a buffer needs this many spare bytes at its end. */
export const SLACK_BYTES = 4

export const bitWidth = (value: number): number => 32 - Math.clz32(value)

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length)

/** Reads `width` bits, at most 24, lowest first. */
export function readBits(view: DataView, bit: number, width: number): number {
  return (view.getInt32(bit >>> 3, true) >>> (bit & 7)) & ((1 << width) - 1)
}

export function countBits(word: number): number {
  word -= (word >>> 1) & 0x55555555
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333)
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** `Math.max` compiles to a branch, which costs ten times this when it cannot be predicted. */
export const larger = (a: number, b: number): number => (a - ((a - b) & ((a - b) >> 31))) | 0

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word)

/** A growing buffer of bytes and bits. `bits`, `zeros` and `varint` write only into room made by `reserve`. */
export class BitWriter {
  bytes: Buffer
  /** Whole bytes written. */
  length = 0
  private view: DataView
  private pending = 0
  private pendingBits = 0

  constructor(capacity: number) {
    this.bytes = Buffer.allocUnsafeSlow(capacity)
    this.view = viewOf(this.bytes)
  }

  get bitLength(): number {
    return 8 * this.length + this.pendingBits
  }

  reserve(byteCount: number): void {
    const needed = this.length + byteCount + SLACK_BYTES
    if (needed <= this.bytes.length) return
    const bytes = Buffer.allocUnsafeSlow(Math.max(needed, 2 * this.bytes.length))
    this.bytes.copy(bytes, 0, 0, this.length + 1)
    this.bytes = bytes
    this.view = viewOf(bytes)
  }

  bits(value: number, width: number): void {
    const word = this.pending | (value << this.pendingBits)
    const total = this.pendingBits + width
    this.view.setInt32(this.length, word, true)
    this.length += total >> 3
    this.pending = word >> (total & 24)
    this.pendingBits = total & 7
  }

  /** The low `width` bits of each value. As `bits` in a loop, with the writer's state held in registers. */
  pack(values: Int32Array, from: number, to: number, width: number): void {
    const { view } = this
    const mask = (1 << width) - 1
    let { length, pending, pendingBits } = this
    for (let index = from; index < to; index++) {
      const word = pending | ((values[index] & mask) << pendingBits)
      const total = (pendingBits + width) | 0
      view.setInt32(length, word, true)
      length = (length + (total >> 3)) | 0
      pending = word >> (total & 24)
      pendingBits = total & 7
    }
    this.length = length
    this.pending = pending
    this.pendingBits = pendingBits
  }

  zeros(count: number): void {
    for (; count > MAX_BITS; count -= MAX_BITS) this.bits(0, MAX_BITS)
    this.bits(0, count)
  }

  copyBits(source: DataView, from: number, to: number): void {
    this.reserve(((to - from) >>> 3) + 1)
    for (; to - from > MAX_BITS; from += MAX_BITS) this.bits(readBits(source, from, MAX_BITS), MAX_BITS)
    this.bits(readBits(source, from, to - from), to - from)
  }

  /** Pads to a whole byte, as the methods below need. */
  align(): void {
    if (this.pendingBits > 0) this.bits(0, 8 - this.pendingBits)
  }

  varint(value: number): void {
    for (; value > 0x7f; value >>>= 7) this.bytes[this.length++] = value | 0x80
    this.bytes[this.length++] = value
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length)
    this.bytes.set(bytes, this.length)
    this.length += bytes.length
  }

  written(): Buffer {
    return this.bytes.subarray(0, this.length)
  }
}

/** Reads varints from `bytes`, moving `at`. */
export class ByteReader {
  constructor(
    public bytes: Buffer,
    public at: number,
  ) {}

  varint(): number {
    let value = 0
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++]
      value |= (byte & 0x7f) << shift
      if (byte < 0x80 || shift === 28) return value
    }
  }
}

/** The same numbers in an array of at least `size`. */
export function withRoom(numbers: Int32Array<ArrayBuffer>, size: number): Int32Array<ArrayBuffer> {
  if (size <= numbers.length) return numbers
  const grown = new Int32Array(Math.max(size, 2 * numbers.length))
  grown.set(numbers)
  return grown
}
