import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

/** The node before a word's first character. */
export const ROOT = 0
/** What `step` answers when no word goes on that way. */
export const NO_NODE = -1

/**
 * A word list with frequencies and parts of speech, as a trie whose edges live in one open-addressed table.
 * A node is its slot's number, so jieba's 349,000 words take 11 MB and no objects.
 */
export class Dictionary {
  /** The sum of all frequencies. */
  total = 0
  private readonly mask: number
  private readonly parents: Int32Array
  private readonly units: Uint16Array
  private readonly frequencies: Uint32Array
  private readonly tagNumbers: Uint8Array
  private readonly tags: string[] = ['']
  private readonly tagsByName = new Map<string, number>()
  private room: number

  /** `nodes` bounds the number of distinct prefixes; the words' total length always does. */
  constructor(nodes: number) {
    const slots = 2 ** Math.ceil(Math.log2(nodes * 1.5 + 4))
    this.room = nodes
    this.mask = slots - 1
    this.parents = new Int32Array(slots).fill(NO_NODE)
    this.units = new Uint16Array(slots)
    this.frequencies = new Uint32Array(slots)
    this.tagNumbers = new Uint8Array(slots)
  }

  /** Adds a word, or replaces its entry. A frequency of 0 takes it out. */
  add(word: string, frequency: number, tag = ''): void {
    let node = ROOT
    for (let at = 0; at < word.length; at++) {
      const unit = word.charCodeAt(at)
      const slot = this.slotOf(node, unit)
      if (this.parents[slot] === NO_NODE) {
        if (this.room-- === 0) throw new RangeError('The dictionary holds more words than it was sized for')
        this.parents[slot] = node
        this.units[slot] = unit
      }
      node = slot
    }
    this.tagNumbers[node] = this.tagsByName.get(tag) ?? this.addTag(tag)
    this.total += frequency - this.frequencies[node]
    this.frequencies[node] = frequency
  }

  step(node: number, unit: number): number {
    const slot = this.slotOf(node, unit)
    return this.parents[slot] === NO_NODE ? NO_NODE : slot
  }

  /** 0 for a node that only begins words. */
  frequencyAt(node: number): number {
    return this.frequencies[node]
  }

  frequency(word: string): number {
    return this.frequencies[this.find(word)]
  }

  has(word: string): boolean {
    return this.frequency(word) > 0
  }

  tag(word: string): string | undefined {
    return this.tags[this.tagNumbers[this.find(word)]] || undefined
  }

  private addTag(tag: string): number {
    this.tagsByName.set(tag, this.tags.length)
    return this.tags.push(tag) - 1
  }

  /** The word's node, or else the root, which is no word. */
  private find(word: string): number {
    let node = ROOT
    for (let at = 0; at < word.length && node !== NO_NODE; at++) node = this.step(node, word.charCodeAt(at))
    return node === NO_NODE ? ROOT : node
  }

  /** The slot that holds this edge, or the free one where it belongs. Slot 0 is the root's. */
  private slotOf(node: number, unit: number): number {
    const hash = Math.imul(Math.imul(node, 0x10001) + unit, 0x9e3779b1)
    for (let slot = (hash ^ (hash >>> 15)) & this.mask; ; slot = (slot + 1) & this.mask) {
      if (slot === ROOT) continue
      const parent = this.parents[slot]
      if (parent === NO_NODE || (parent === node && this.units[slot] === unit)) return slot
    }
  }
}

/** jieba's list has 498,000 distinct prefixes. */
const STANDARD_NODES = 500_000

/** A private copy of jieba's word list, with room to add words of `spare` characters in all. */
export function readStandardDictionary(spare = 0): Dictionary {
  const path: string = createRequire(import.meta.url)('nodejieba').DEFAULT_DICT
  const lines = readFileSync(path, 'utf8')
  const dictionary = new Dictionary(STANDARD_NODES + spare)
  for (
    let start = 0, end = lines.indexOf('\n');
    end >= 0;
    start = end + 1, end = lines.indexOf('\n', start)
  ) {
    const afterWord = lines.indexOf(' ', start)
    const afterFrequency = lines.indexOf(' ', afterWord + 1)
    const frequency = Number(lines.slice(afterWord + 1, afterFrequency))
    dictionary.add(lines.slice(start, afterWord), frequency, lines.slice(afterFrequency + 1, end))
  }
  return dictionary
}

let standard: Dictionary | undefined

/** jieba's word list, read on first use without loading nodejieba's native code. */
export function standardDictionary(): Dictionary {
  standard ??= readStandardDictionary()
  return standard
}
