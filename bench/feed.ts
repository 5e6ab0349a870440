// Giving one corpus to Lanshan and to its peers, in the same calls.
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Status } from '../lib/pipeline/status.ts'
import type { Product } from '../test/harness/product.ts'

const CALL_BYTES = 16 << 20

export type Call = Buffer<ArrayBuffer>

/** A search server with the fields `url`, `title` and `text`. */
export interface Peer {
  /** Of its one index. */
  url: string
  pid: number
  add(jsonLines: Call): Promise<void>
  /** Resolves with the number of documents once what was added is durable and searchable. */
  commit(): Promise<number>
  stop(): Promise<unknown>
}

/** Cuts a corpus into bodies. Each line gains an `id`, because Meilisearch takes no URL as a key. */
export function readCalls(path: string): { calls: Call[]; pages: number } {
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n')
  const corpus = Buffer.from(lines.map((line, id) => `{"id":${id},${line.slice(1)}\n`).join(''))
  const calls: Call[] = []
  for (let start = 0; start < corpus.length; ) {
    const end = corpus.indexOf('\n', start + CALL_BYTES) + 1 || corpus.length
    calls.push(corpus.subarray(start, end))
    start = end
  }
  return { calls, pages: lines.length }
}

/** Sends a request that must succeed, and returns its JSON. */
export async function send<Answer>(url: string, request?: RequestInit): Promise<Answer> {
  const response = await fetch(url, request)
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`)
  return response.json() as Promise<Answer>
}

export async function postCalls({ url, token }: Product, calls: Call[]): Promise<void> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/x-ndjson' }
  for (const body of calls) await send(`${url}/api/v1/documents`, { method: 'POST', headers, body })
}

export async function statusWhen(
  product: Product,
  holds: (status: Status) => boolean,
  pollMs = 100,
): Promise<Status> {
  for (; ; await sleep(pollMs)) {
    const status = await (await product.api('GET', '/api/v1/status')).json()
    if (holds(status)) return status
  }
}
