import type { Page } from '../extract/page.ts'
import { type Entry, takesRoom } from './entry.ts'

export interface PageToSave {
  url: string
  page: Omit<Page, 'links'>
  crawledAt: number
}

/** The rows that one transaction has read, and what it means to change. Policy works on this, in memory. */
export class Ledger {
  readonly #entries = new Map<number, Entry>()
  readonly #room: Map<number, number>
  readonly changed = new Map<number, Entry>()
  readonly dropped: number[] = []
  /** By how much each seed's count of pages changes. */
  readonly pageCounts = new Map<number, number>()
  readonly pagesToSave = new Map<string, PageToSave>()
  readonly pagesToRemove = new Set<string>()
  /** Pages that no longer stand for their duplicates, which must be looked at again. */
  readonly released = new Set<number>()

  /** `room` says how many more pages a seed may have. A seed that it does not name has plenty. */
  constructor(entries: Iterable<Entry>, room = new Map<number, number>()) {
    for (const entry of entries) this.#entries.set(entry.id, entry)
    this.#room = room
  }

  get(id: number | null): Entry | undefined {
    return id === null ? undefined : this.#entries.get(id)
  }

  all(): Entry[] {
    return [...this.#entries.values()]
  }

  hasRoom(seedId: number): boolean {
    return (this.#room.get(seedId) ?? Number.POSITIVE_INFINITY) > (this.pageCounts.get(seedId) ?? 0)
  }

  put(entry: Entry): void {
    const old = this.#entries.get(entry.id)
    if (entry === old) return
    if (old) this.#retire(old, entry)
    this.#count(entry, 1)
    this.#entries.set(entry.id, entry)
    this.changed.set(entry.id, entry)
  }

  drop(entry: Entry): void {
    this.#retire(entry, undefined)
    this.#entries.delete(entry.id)
    this.changed.delete(entry.id)
    this.dropped.push(entry.id)
  }

  save(page: PageToSave): void {
    this.pagesToRemove.delete(page.url)
    this.pagesToSave.set(page.url, page)
  }

  #retire(old: Entry, next: Entry | undefined): void {
    this.#count(old, -1)
    if (old.state === 'indexed' && next?.state !== 'indexed') {
      this.pagesToSave.delete(old.url)
      this.pagesToRemove.add(old.url)
    }
    const sameContent =
      next?.digest === old.digest && (next.state === 'indexed' || next.state === 'duplicate')
    if ((old.state === 'indexed' || old.state === 'duplicate') && !sameContent) this.released.add(old.id)
  }

  #count(entry: Entry, change: number): void {
    if (entry.seedId === null || !takesRoom(entry)) return
    this.pageCounts.set(entry.seedId, (this.pageCounts.get(entry.seedId) ?? 0) + change)
  }
}
