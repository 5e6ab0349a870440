// Two workers and two replicas on Postgres, Redis and S3, recrawling sites whose pages keep changing, under
// searches and edits. The number of pages is fixed, so memory, descriptors and disk use should be flat.
// npm run bench -- soak [MINUTES]
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Deployment, deploy } from '../test/faults/deployment.ts'
import { Load } from '../test/faults/load.ts'
import { cleanUp } from '../test/harness/cleanup.ts'
import type { Product } from '../test/harness/product.ts'
import { processTree } from './process-tree.ts'

const MINUTES = Number(process.argv[2] ?? 30)
const LOAD = { hosts: 4, sitePages: 100, pauseMs: 250 }
const SAMPLE_MS = 10_000
const SAMPLES_A_RECRAWL = 3
const PERIODS = 6
/** The last period may exceed the third by this share. The first two fill the caches. */
const FLAT = 0.1

type Sample = Record<string, number>

const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0)

function folderBytes({ env }: Product): number {
  const folder = join(env.LANSHAN_DATA as string, 'segments')
  return sum(list(folder).map((file) => statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0))
}

/** Empty for the folder of a worker that has not indexed, or of a process that has just left. */
function list(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

async function takeSample({ nodes, s3, sql }: Deployment): Promise<Sample> {
  const sample: Sample = {}
  for (const [role, products] of Object.entries(nodes)) {
    const processes = products.flatMap(({ child }) => processTree(child.pid as number))
    sample[`${role} memory, MB`] = sum(processes.map(({ residentBytes }) => residentBytes)) / 1e6
    sample[`${role} descriptors`] = sum(processes.map(({ pid }) => list(`/proc/${pid}/fd`).length))
  }
  const [{ bytes }] = await sql`SELECT pg_database_size(current_database()) AS bytes`
  sample['segment folders, MB'] = sum(Object.values(nodes).flat().map(folderBytes)) / 1e6
  sample['bucket, MB'] = sum((await s3.files()).values()) / 1e6
  sample['database, MB'] = bytes / 1e6
  return sample
}

/** Prints each measure's mean in each period, and returns the measures that grew. */
function report(samples: Sample[]): string[] {
  const length = Math.floor(samples.length / PERIODS)
  const periods = Array.from({ length: PERIODS }, (_, at) => samples.slice(at * length, (at + 1) * length))
  console.log(`| until minute | ${periods.map((_, at) => ((at + 1) * MINUTES) / PERIODS).join(' | ')} |`)
  return Object.keys(samples[0]).filter((measure) => {
    const means = periods.map((period) => sum(period.map((sample) => sample[measure])) / length)
    console.log(`| ${measure} | ${means.map((mean) => mean.toFixed(1)).join(' | ')} |`)
    return means[PERIODS - 1] > means[2] * (1 + FLAT)
  })
}

try {
  const deployment = await deploy(2, 2)
  const load = await Load.start(deployment, LOAD)
  const samples: Sample[] = []
  while (samples.length < (MINUTES * 60_000) / SAMPLE_MS) {
    await sleep(SAMPLE_MS)
    if (samples.push(await takeSample(deployment)) % SAMPLES_A_RECRAWL) continue
    for (const site of load.sites) site.revise()
    for (const id of load.seedIds) await deployment.nodes.web[0].api('POST', `/api/v1/seeds/${id}/recrawl`)
    console.error(JSON.stringify(samples.at(-1)))
  }
  const grown = report(samples)
  const [{ generation }] = await deployment.sql`SELECT generation FROM index_state`
  const { searches, edits } = load.counts
  const fetches = sum(load.sites.map(({ requests }) => requests.length))
  console.log(`${fetches} fetches, ${edits} edits, ${searches} searches, ${generation} commits and merges.`)
  await load.finish()
  console.log('Both replicas list every page once, and the check passes.')
  console.log(grown.length > 0 ? `Not flat: ${grown.join('; ')}.` : 'Every measure is flat.')
  for (const node of Object.values(deployment.nodes).flat()) console.error(node.output())
  process.exitCode = grown.length > 0 ? 1 : 0
} finally {
  await cleanUp()
}
