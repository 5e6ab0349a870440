// Imports, removes, commits and merges as fast as it can until it is killed. It prints each edit
// before making it, and "ok" once the edit is acknowledged.
import { writeSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { pino } from 'pino'
import postgres from 'postgres'
import { importJsonLines } from '#dist/lib/pipeline/import/json-lines.js'
import { drain } from '#dist/lib/pipeline/indexer.js'
import { removePages } from '#dist/lib/pipeline/pages.js'
import { segmentTasks } from '#dist/lib/pipeline/segment-tasks.js'
import { SegmentStore } from '#dist/lib/pipeline/store.js'

const [databaseUrl, folder, round] = process.argv.slice(2)
const sql = postgres(databaseUrl, {
  connection: { application_name: 'churn' },
  types: { int8: { to: 20, from: [20], serialize: String, parse: Number } },
})
const indexer = {
  sql,
  log: pino({ level: 'silent' }),
  signal: new AbortController().signal,
  store: new SegmentStore(sql, folder),
  tasks: segmentTasks(sql),
  pace: async () => {},
}

let seed = Number(round) + 1
function random(below) {
  seed = (seed * 48271) % 2147483647
  return seed % below
}

async function work(lane) {
  for (; ; await sleep(1)) await drain(indexer, lane)
}

async function edit() {
  for (let count = 0; ; count++) {
    const urls = Array.from({ length: 1 + random(8) }, () => `https://example.org/${random(200)}`)
    const text = random(3) === 0 ? null : `round ${round} edit ${count}`
    const lines = urls.map((url) => JSON.stringify({ url, title: 'lantern', text })).join('\n')
    writeSync(1, `${JSON.stringify({ urls, text })}\n`)
    await (text === null ? removePages(sql, urls) : importJsonLines(sql, [Buffer.from(lines)]))
    writeSync(1, 'ok\n')
  }
}

await Promise.all([edit(), work('commit'), work('upkeep')])
