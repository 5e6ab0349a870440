import { freePort } from '../../lib/db/cluster/free-port.ts'
import { tempFolder } from './folder.ts'
import { type CliProcess, spawnProgram } from './product.ts'
import { until } from './wait.ts'

export interface TestRedis {
  url: string
  stop(): Promise<unknown>
  /** Comes back empty, on the same port. */
  start(): Promise<void>
}

/** A `redis-server` from the PATH that keeps nothing on disk. */
export async function startRedis(): Promise<TestRedis> {
  const port = String(await freePort())
  let server: CliProcess
  async function start(): Promise<void> {
    server = spawnProgram(
      ['redis-server', '--port', port, '--bind', '127.0.0.1', '--save', ''],
      {},
      tempFolder(),
    )
    await Promise.race([until(() => server.output().includes('Ready to accept')), server.finished])
  }
  await start()
  return { url: `redis://127.0.0.1:${port}`, stop: () => server.kill(), start }
}
