// Meilisearch from conda-forge, which builds it for x86 only.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { freePort } from '../lib/db/cluster/free-port.ts'
import { tempFolder } from '../test/harness/folder.ts'
import { spawnProgram } from '../test/harness/product.ts'
import { until } from '../test/harness/wait.ts'
import { type Peer, send } from './feed.ts'

const PREFIX = join(homedir(), '.cache/lanshan/meilisearch')
const PROGRAM = join(PREFIX, 'bin/meilisearch')
const INDEXING_MS = 3_600_000

export const HAS_MEILISEARCH = process.arch === 'x64'

/** Installs Meilisearch on first use, which needs micromamba. */
export async function startMeilisearch(): Promise<Peer> {
  if (!existsSync(PROGRAM)) {
    const source = ['--override-channels', '-c', 'conda-forge']
    execFileSync('micromamba', ['create', '-q', '-y', '-p', PREFIX, ...source, 'meilisearch=1.5.1'])
  }
  const address = `127.0.0.1:${await freePort()}`
  const options = ['--no-analytics', '--log-level', 'WARN', '--http-addr', address]
  const server = spawnProgram([PROGRAM, ...options], {}, tempFolder())
  await until(() => {
    if (server.child.exitCode !== null) throw new Error(`Meilisearch did not start: ${server.output()}`)
    return send(`http://${address}/health`).catch(() => undefined)
  }, 'Meilisearch to start')

  const url = `http://${address}/indexes/pages`
  const tasks: number[] = []
  async function enqueue(method: string, path: string, type: string, body: BodyInit): Promise<void> {
    const request = { method, headers: { 'content-type': type }, body }
    tasks.push((await send<{ taskUid: number }>(url + path, request)).taskUid)
  }
  async function succeeded(id: number): Promise<boolean> {
    const task = await send<{ status: string; error: unknown }>(`http://${address}/tasks/${id}`)
    if (task.error) throw new Error(`Meilisearch failed: ${JSON.stringify(task.error)}`)
    return task.status === 'succeeded'
  }
  async function commit(): Promise<number> {
    for (const id of tasks.splice(0)) await until(() => succeeded(id), 'Meilisearch to index', INDEXING_MS)
    return (await send<{ numberOfDocuments: number }>(`${url}/stats`)).numberOfDocuments
  }

  await enqueue('PUT', '/settings/searchable-attributes', 'application/json', '["title", "text"]')
  await commit()
  return {
    url,
    pid: server.child.pid as number,
    add: (jsonLines) => enqueue('POST', '/documents?primaryKey=id', 'application/x-ndjson', jsonLines),
    commit,
    stop: server.stop,
  }
}
