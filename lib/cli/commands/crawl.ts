import { setTimeout as sleep } from 'node:timers/promises'
import { startWorkers } from '../../../workers/run.ts'
import { runIfDue } from '../../analyses/run.ts'
import { SCOPES } from '../../crawl/seed.ts'
import { parseTypedUrl } from '../../crawl/typed-url.ts'
import { addSeeds } from '../../frontier/add-seeds.ts'
import { crawlIsBusy } from '../../frontier/dispatch.ts'
import { editSeed } from '../../frontier/edit-seeds.ts'
import { reportsOf, type SeedReport } from '../../frontier/seed-reports.ts'
import type { SeedSettings } from '../../frontier/seed-settings.ts'
import { indexPending } from '../../pipeline/indexer.ts'
import type { Invocation } from '../invocation.ts'

const POLL_MS = 50
const POLLS_PER_PROGRESS = 10

interface Options {
  scope?: string
  limit?: string
}

export async function run({ args, options, output, context }: Invocation<Options>): Promise<void> {
  // Mistakes are reported before a database is started.
  const settings = toSettings(options)
  for (const typed of args) parseTypedUrl(typed)
  const opened = await context()
  const { sql, signal } = opened
  await startWorkers(opened, ['crawl', 'review-seeds', 'index'])
  const seeds = await addSeeds(opened, args, settings)
  for (const { id, created } of seeds)
    if (!created) await editSeed(opened, id, { ...settings, paused: false })
  const ids = seeds.map(({ id }) => id)
  for (let polls = 0; await crawlIsBusy(sql, ids); polls++) {
    if (polls % POLLS_PER_PROGRESS === 0) output.progress(describe(total(await reportsOf(sql, ids))))
    await sleep(POLL_MS, undefined, { signal })
  }
  output.progress('Indexing…')
  await runIfDue(sql, 'links')
  await indexPending(opened)
  const reports = await reportsOf(sql, ids)
  const progress = total(reports)
  const problems = reports.flatMap(({ url, problem }) => (problem ? [`${url}: ${problem.detail}`] : []))
  if (problems.length > 0 && progress.indexed === 0) throw new Error(`Nothing was indexed. ${problems[0]}`)
  for (const problem of problems) output.warn(problem)
  output.result({ ...progress, seeds: reports }, describe(progress))
}

function toSettings({ scope, limit }: Options): SeedSettings {
  const known = SCOPES.find((name) => name === scope)
  if (scope !== undefined && !known) throw new Error(`--scope must be one of ${SCOPES.join(', ')}.`)
  if (limit !== undefined && !/^[1-9]\d{0,8}$/.test(limit))
    throw new Error('--limit must be a number of pages.')
  return { scope: known, pageLimit: limit === undefined ? undefined : Number(limit) }
}

function total(reports: SeedReport[]): SeedReport['progress'] {
  const sum = (key: keyof SeedReport['progress']): number =>
    reports.reduce((count, { progress }) => count + progress[key], 0)
  return { indexed: sum('indexed'), queued: sum('queued'), failed: sum('failed'), skipped: sum('skipped') }
}

function describe({ indexed, queued, failed, skipped }: SeedReport['progress']): string {
  return `${indexed} pages indexed, ${queued} queued, ${failed} failed, ${skipped} skipped`
}
