/** Pages are numbered from 0. The links into page `p` are entries `starts[p]` to `starts[p + 1]` of `sources`. */
export interface LinkGraph {
  pages: number
  starts: Uint32Array
  sources: Uint32Array
}

/** Collects links at 8 bytes each. */
export class LinkList {
  private ends = new Uint32Array(1024)
  private length = 0

  add(source: number, target: number): void {
    if (this.length === this.ends.length) {
      const grown = new Uint32Array(this.length * 2)
      grown.set(this.ends)
      this.ends = grown
    }
    this.ends[this.length++] = source
    this.ends[this.length++] = target
  }

  /** A page has one vote for another, however often it links there, and none for itself. */
  toGraph(pages: number): LinkGraph {
    const { ends, length } = this
    const starts = new Uint32Array(pages + 1)
    for (let at = 1; at < length; at += 2) starts[ends[at] + 1]++
    for (let page = 0; page < pages; page++) starts[page + 1] += starts[page]
    const next = starts.slice()
    const sources = new Uint32Array(length / 2)
    for (let at = 0; at < length; at += 2) sources[next[ends[at + 1]]++] = ends[at]
    return withoutRepeats({ pages, starts, sources })
  }
}

function withoutRepeats({ pages, starts, sources }: LinkGraph): LinkGraph {
  const lastTarget = new Int32Array(pages).fill(-1)
  let kept = 0
  for (let target = 0; target < pages; target++) {
    const first = starts[target]
    starts[target] = kept
    lastTarget[target] = target
    for (let link = first; link < starts[target + 1]; link++) {
      const source = sources[link]
      if (lastTarget[source] === target) continue
      lastTarget[source] = target
      sources[kept++] = source
    }
  }
  starts[pages] = kept
  return { pages, starts, sources: sources.subarray(0, kept) }
}
