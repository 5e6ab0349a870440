import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** The node before a word's first character. */
export const ROOT = 0
/** What `step` answers when no word goes on that way. */
export const NO_NODE = -1

// A node is the offset of these four numbers, which share a cache line: cutting text is bound by cache misses.
const PARENT = 0
/** The UTF-16 unit that leads here, and above it the number of the word's tag. */
const LABEL = 1
const FREQUENCY = 2
/** A bit for the last five bits of each child's unit. Most steps that lead nowhere stop here, with no probe. */
const CHILDREN = 3
const NODE_SIZE = 4
/** The root's children, the hottest nodes, have the places of their units. The others are hashed to later ones. */
const FIRST_HASHED = 0x10000 * NODE_SIZE
/** A word's first character leads to hundreds of others, so those edges have a filter of their own: 256 KB. */
const PAIR_BITS = 21

const LOGARITHMS = Float64Array.from({ length: 4096 }, (_, frequency) => Math.log(frequency))

const edgeHash = (node: number, unit: number): number => Math.imul(Math.imul(node, 0x4001) + unit, 0x9e3779b1)

/**
 * A word list with frequencies and parts of speech, as a trie whose edges live in one open-addressed table.
 * jieba's 349,000 words take 13 MB and no objects.
 */
export class Dictionary {
  /** The sum of all frequencies. */
  total = 0
  private readonly nodes: Int32Array
  private readonly slots: number
  private readonly pairs = new Int32Array(2 ** (PAIR_BITS - 5))
  private readonly tags: string[] = ['']
  private readonly tagsByName = new Map<string, number>()
  private room: number

  /** `nodes` bounds the number of distinct prefixes; the words' total length always does. */
  constructor(nodes: number) {
    this.room = nodes
    this.slots = Math.ceil(nodes * 1.5) + 1
    this.nodes = new Int32Array(FIRST_HASHED + this.slots * NODE_SIZE)
  }

  /** Adds a word, or replaces its entry. A frequency of 0 takes it out. */
  add(word: string, frequency: number, tag = ''): void {
    const { nodes } = this
    let node = word.charCodeAt(0) * NODE_SIZE
    for (let at = 1; at < word.length; at++) node = this.addEdge(node, word.charCodeAt(at))
    nodes[node + LABEL] =
      (nodes[node + LABEL] & 0xffff) | ((this.tagsByName.get(tag) ?? this.addTag(tag)) << 16)
    this.total += frequency - nodes[node + FREQUENCY]
    nodes[node + FREQUENCY] = frequency
  }

  step(node: number, unit: number): number {
    const { nodes } = this
    if (node === ROOT) {
      const first = unit * NODE_SIZE
      return (nodes[first + FREQUENCY] | nodes[first + CHILDREN]) === 0 ? NO_NODE : first
    }
    if ((nodes[node + CHILDREN] & (1 << unit)) === 0) return NO_NODE
    const hash = edgeHash(node, unit)
    const bit = hash >>> (32 - PAIR_BITS)
    if (node < FIRST_HASHED && (this.pairs[bit >> 5] & (1 << bit)) === 0) return NO_NODE
    const child = this.placeOf(node, unit, hash)
    return nodes[child + PARENT] === ROOT ? NO_NODE : child
  }

  /** 0 for a node that only begins words. */
  frequencyAt(node: number): number {
    return this.nodes[node + FREQUENCY]
  }

  logFrequencyAt(node: number): number {
    const frequency = this.nodes[node + FREQUENCY]
    return frequency < LOGARITHMS.length ? LOGARITHMS[frequency] : Math.log(frequency)
  }

  tagAt(node: number): string | undefined {
    return this.tags[this.nodes[node + LABEL] >>> 16] || undefined
  }

  /** The node of `text[start, end)`, or else the root, which is no word. */
  find(text: string, start = 0, end = text.length): number {
    let node = ROOT
    for (let at = start; at < end && node !== NO_NODE; at++) node = this.step(node, text.charCodeAt(at))
    return node === NO_NODE ? ROOT : node
  }

  frequency(word: string): number {
    return this.frequencyAt(this.find(word))
  }

  has(word: string): boolean {
    return this.frequency(word) > 0
  }

  tag(word: string): string | undefined {
    return this.tagAt(this.find(word))
  }

  private addTag(tag: string): number {
    this.tagsByName.set(tag, this.tags.length)
    return this.tags.push(tag) - 1
  }

  private addEdge(node: number, unit: number): number {
    const { nodes } = this
    const hash = edgeHash(node, unit)
    const child = this.placeOf(node, unit, hash)
    if (nodes[child + PARENT] !== ROOT) return child
    if (this.room-- === 0) throw new RangeError('The dictionary holds more words than it was sized for')
    nodes[child + PARENT] = node
    nodes[child + LABEL] = unit
    nodes[node + CHILDREN] |= 1 << unit
    const bit = hash >>> (32 - PAIR_BITS)
    if (node < FIRST_HASHED) this.pairs[bit >> 5] |= 1 << bit
    return child
  }

  /** Where this edge leads, or the free place where it belongs. No hashed node is a child of the root. */
  private placeOf(node: number, unit: number, hash: number): number {
    const { nodes } = this
    let place = FIRST_HASHED + ((hash >>> 1) % this.slots) * NODE_SIZE
    for (;;) {
      const parent = nodes[place + PARENT]
      if (parent === ROOT || (parent === node && (nodes[place + LABEL] & 0xffff) === unit)) return place
      place = place + NODE_SIZE < nodes.length ? place + NODE_SIZE : FIRST_HASHED
    }
  }
}

/** jieba's list has 498,000 distinct prefixes. */
const STANDARD_NODES = 500_000

/** The path of one of the data files that nodejieba ships. */
export function jiebaFile(name: string): string {
  return join(dirname(createRequire(import.meta.url)('nodejieba').DEFAULT_DICT), name)
}

/** A private copy of jieba's word list, with room to add words of `spare` characters in all. */
export function readStandardDictionary(spare = 0): Dictionary {
  const lines = readFileSync(jiebaFile('jieba.dict.utf8'), 'utf8')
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
