import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Cluster } from '../../lib/db/cluster/cluster.ts'

/**
 * Compiles what threads and child processes run, and names the folder of the run's Postgres,
 * which the first test that needs a database starts.
 */
export default function setUp(): () => Promise<void> {
  spawnSync('npm', ['run', '--silent', 'compile'], { stdio: 'inherit' })
  const dataDir = mkdtempSync(join(tmpdir(), 'lanshan-test-'))
  process.env.LANSHAN_TEST_CLUSTER = dataDir
  return async () => {
    await new Cluster({ dataDir, postgresBin: undefined }).stop()
    rmSync(dataDir, { recursive: true, force: true })
  }
}
