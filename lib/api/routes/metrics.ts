import { AggregatorRegistry, Gauge, Registry } from 'prom-client'
import { z } from 'zod'
import { isOutage } from '../../db/outage.ts'
import { readStatus } from '../../pipeline/status.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { metricsOfAllProcesses } from '../pool/reports.ts'

/** The state of the whole instance, which is the same on every replica. */
async function instanceMetrics(context: Context): Promise<string> {
  const registry = new Registry()
  function gauge(name: string, help: string, value: number): void {
    new Gauge({ name: `lanshan_${name}`, help, registers: [registry] }).set(value)
  }
  let up = 1
  try {
    const [status, [crawl]] = await Promise.all([
      readStatus(context),
      context.sql`
        select (select count(*) from hosts where due_at <= now()) as due,
          (select count(*) from hosts where problem is not null) as failing,
          (select count(*) from frontier where fetched_at > now() - interval '1 minute') as fetched`,
    ])
    gauge('documents', 'Searchable documents', status.documents)
    gauge('pending_pages', 'Page changes that wait for the indexer', status.pending)
    gauge('segments', 'Live segments', status.segments)
    gauge('index_bytes', 'Size of the live segments', status.bytes)
    gauge('faults', 'Faults listed by /api/v1/status', status.faults.length)
    gauge('idle', '1 when no work is due or running', Number(status.idle))
    gauge('due_hosts', 'Hosts with addresses due for a fetch', crawl.due)
    gauge('failing_hosts', 'Hosts that cannot be crawled at present', crawl.failing)
    gauge('fetches_last_minute', 'Addresses fetched in the last minute', crawl.fetched)
  } catch (error) {
    if (!isOutage(error)) throw error
    up = 0
  }
  gauge('database_up', '1 when Postgres answers', up)
  return registry.metrics()
}

export function metricsRoutes(api: Api, context: Context): void {
  const schema = {
    summary: 'Metrics in the Prometheus text format',
    tags: ['operations'],
    response: { 200: { content: { 'text/plain': { schema: z.string() } } } },
  }
  api.get('/metrics', { schema }, async (_request, reply) => {
    const processes = AggregatorRegistry.aggregate(await metricsOfAllProcesses())
    const text = `${await instanceMetrics(context)}\n${await processes.metrics()}`
    return reply.type(Registry.PROMETHEUS_CONTENT_TYPE).send(text)
  })
}
