import { setTimeout as sleep } from 'node:timers/promises'
import { type Pace, pauseAfter } from './pace.ts'

/** A longer wait gives the host's lease and its job back instead. */
const MAX_WAIT_MS = 60_000

/** No more requests may start in this turn. What was not fetched stays due. */
export class TurnOver extends Error {}

export interface PacerOptions {
  pace(): Pace
  /** Asked just before each request: false once the host's lease may have passed to another worker. */
  mayRequest(): boolean
  signal: AbortSignal
  lastRequestAt: number
}

/** Lets requests to one host start no sooner, and no more at once, than its pace allows. */
export class Pacer {
  readonly #options: PacerOptions
  readonly #waiting: (() => void)[] = []
  #active = 0
  #tookMs = 0
  #heldUntil = 0
  lastRequestAt: number

  constructor(options: PacerOptions) {
    this.#options = options
    this.lastRequestAt = options.lastRequestAt
  }

  /** When the next request may start. */
  get notBefore(): number {
    return Math.max(this.lastRequestAt + pauseAfter(this.#options.pace(), this.#tookMs), this.#heldUntil)
  }

  holdUntil(time: number): void {
    this.#heldUntil = Math.max(this.#heldUntil, time)
  }

  async run<T>(request: () => Promise<T>): Promise<T> {
    const { pace, signal, mayRequest } = this.#options
    for (;;) {
      const wait = this.notBefore - Date.now()
      if (signal.aborted || wait > MAX_WAIT_MS || !mayRequest()) {
        throw new TurnOver()
      }
      if (this.#active >= pace().connections) await new Promise<void>((wake) => this.#waiting.push(wake))
      // The clock is read in whole milliseconds, so one more is needed to be sure.
      else if (wait > 0) await sleep(wait + 1, undefined, { signal }).catch(() => {})
      else break
    }
    const startedAt = Date.now()
    this.lastRequestAt = startedAt
    this.#active++
    try {
      return await request()
    } finally {
      this.#active--
      this.lastRequestAt = Date.now()
      this.#tookMs = this.lastRequestAt - startedAt
      for (const wake of this.#waiting.splice(0)) wake()
    }
  }
}
