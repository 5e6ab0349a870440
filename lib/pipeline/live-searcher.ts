import { setTimeout as sleep } from 'node:timers/promises'
import { openSearcher, type Searcher } from '../engine.ts'
import { DamagedSegmentError } from '../index/errors.ts'
import type { Context } from '../runtime/context.ts'
import { markDamaged } from './commits.ts'
import { describeFault, type Fault, SegmentStoreError } from './faults.ts'
import { COMMITS_CHANNEL } from './segments.ts'
import { segmentStore } from './services.ts'
import { readSnapshot, type Snapshot, type SnapshotSegment } from './snapshot.ts'
import { type SegmentStore, segmentName } from './store.ts'

/** Catches the commits whose notification was lost, and retries after a failure. */
const POLL_MS = 2000
/** Enough to read a commit, and less than anyone should wait for a large download. */
const CATCH_UP_MS = 1000

/** A searcher that follows the commits. No search ever waits for Postgres or the segment store. */
export class LiveSearcher {
  private snapshot: Snapshot = { generation: -1, segments: [] }
  /** Segments that have failed in this process, and the errors of those that are still to be reported. */
  private readonly failed = new Set<string>()
  private readonly unreported = new Map<string, string>()
  /** The first generations of the segments that were missing, since the index was last whole. */
  private readonly missing = new Set<number>()
  private running: Promise<unknown> = Promise.resolve()
  private waiting?: Promise<void>
  private whole = false
  /** Why searches are being answered from an older commit. */
  fault?: Fault

  constructor(
    private readonly context: Pick<Context, 'sql' | 'log'>,
    private readonly store: SegmentStore,
    /** The same object for life, refreshed in place. */
    readonly searcher: Searcher,
  ) {}

  /** Resolves once searches see everything that was committed before the call. */
  sync(): Promise<void> {
    this.waiting ??= this.running.then(() => {
      this.waiting = undefined
      return this.catchUp()
    })
    this.running = this.waiting.then(
      () => this.setFault(undefined),
      (error) => this.setFault(describeFault(error, this.store.folder)),
    )
    return this.waiting
  }

  /** Whether searches see every segment of the last commit, given a moment to catch up. */
  async isCurrent(): Promise<boolean> {
    const whole = this.sync().then(
      () => this.whole,
      () => false,
    )
    return Promise.race([whole, sleep(CATCH_UP_MS, false, { ref: false })])
  }

  /** Runs a search. If it meets a damaged segment, that is sent for repair and the others answer. */
  async surviving<T>(search: () => T | Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await search()
      } catch (error) {
        const name = this.suspect(error)
        this.serve(this.snapshot.segments.filter((segment) => segment.name !== name))
        this.follow()
      }
    }
  }

  /** Syncs in the background. Until that succeeds, searches see the last commit that could be read. */
  follow(): void {
    this.sync().catch(() => {})
  }

  private async catchUp(): Promise<void> {
    for (;;) {
      await this.report()
      const next = await readSnapshot(this.context.sql, this.snapshot)
      if (next === this.snapshot) return
      // A file is given up only once the database has it as damaged: a merge may have just removed it.
      const usable = next.segments.filter(({ name, damaged }) => !(damaged && this.failed.has(name)))
      try {
        for (const { name } of usable) await this.store.fetch(name)
        const listed = new Set(next.segments.map(({ name }) => name))
        const dropped = this.snapshot.segments.map(({ name }) => name).filter((name) => !listed.has(name))
        this.serve(usable)
        this.snapshot.generation = next.generation
        this.whole = usable.length === next.segments.length
        if (this.whole) this.missing.clear()
        await this.store.evict(dropped)
        if (dropped.length > 0) await this.store.tidyFolder()
        return
      } catch (error) {
        this.suspect(error)
      }
    }
  }

  private serve(segments: SnapshotSegment[]): void {
    this.searcher.refresh(segments.map(({ name, deleted }) => ({ path: this.store.path(name), deleted })))
    this.snapshot = { generation: -1, segments }
    this.whole = false
  }

  private setFault(fault?: Fault): void {
    if (fault && !this.fault) this.context.log.warn(`Searches do not see new commits: ${fault.detail}`)
    this.fault = fault
  }

  private suspect(error: unknown): string {
    if (!(error instanceof DamagedSegmentError)) throw error
    const name = segmentName(error.path)
    this.unreported.set(name, error.message)
    return name
  }

  private async report(): Promise<void> {
    const { sql, log } = this.context
    for (const [name, message] of this.unreported) {
      // A segment that a merge has just replaced is rightly gone.
      const [segment] = await sql<{ first: number; rebuilt: boolean }[]>`
        SELECT first_generation AS first, made_by = 'rebuild' AS rebuilt FROM segments WHERE name = ${name}`
      if (segment) {
        if (this.store.lacks(name) && !this.failed.has(name)) this.noteMissing(segment)
        log.warn(message)
        // A segment that fails again after a fresh download is rebuilt.
        await (this.failed.has(name) ? markDamaged(sql, name) : this.store.distrust(name))
        this.failed.add(name)
      }
      this.unreported.delete(name)
    }
  }

  /** A rebuilt segment that is missing in its turn was written elsewhere, and so would the next one be. */
  private noteMissing({ first, rebuilt }: { first: number; rebuilt: boolean }): void {
    if (rebuilt && this.missing.has(first)) {
      throw new SegmentStoreError(
        `The workers do not write their segments to ${this.store.folder}. ` +
          'Give every process the same LANSHAN_SEGMENTS_URL, or the same LANSHAN_DATA.',
      )
    }
    this.missing.add(first)
  }
}

/** The index as last committed, for a command that searches and exits. */
export async function committedIndex(context: Context): Promise<LiveSearcher> {
  const live = new LiveSearcher(context, await context.use(segmentStore), await openSearcher([]))
  context.onClose(() => live.searcher.close())
  await live.sync()
  return live
}

/** The index, kept up to date for as long as the process runs. */
export async function liveIndex(context: Context): Promise<LiveSearcher> {
  const live = await context.use(committedIndex)
  const follow = (): void => live.follow()
  const listener = await context.sql.listen(COMMITS_CHANNEL, follow, follow)
  const poll = setInterval(follow, POLL_MS)
  context.onClose(async () => {
    clearInterval(poll)
    await listener.unlisten()
  })
  return live
}
