import { performance } from 'node:perf_hooks'
import { register } from 'prom-client'

type Metrics = Awaited<ReturnType<typeof register.getMetricsAsJSON>>

/** What the web processes of one server tell each other every second. */
export interface Report {
  /** The share of the last second spent at work. */
  load: number
  metrics: Metrics
}

export const REPORT_EVERY_MS = 1000

/**
 * This process's own last load, whether a request has waited behind another since, and the last
 * reports of the others that share its port.
 */
export const pool = { load: 0, queued: false, others: [] as Report[] }

let lastSample = performance.eventLoopUtilization()

export function sampleLoad(): void {
  const now = performance.eventLoopUtilization()
  pool.load = performance.eventLoopUtilization(now, lastSample).utilization
  lastSample = now
}

/** Series are labelled by process: a sum would fall when a process leaves, and read as a reset. */
export async function ownReport(): Promise<Report> {
  const metrics = (await register.getMetricsAsJSON()).map((metric) => ({
    ...metric,
    values: metric.values.map((value) => ({ ...value, labels: { ...value.labels, pid: process.pid } })),
  }))
  return { load: pool.load, metrics }
}

export async function metricsOfAllProcesses(): Promise<Metrics[]> {
  return [await ownReport(), ...pool.others].map(({ metrics }) => metrics)
}
