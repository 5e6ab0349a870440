import { collectDefaultMetrics, Histogram } from 'prom-client'
import type { Api } from './api.ts'

/** The default, 10 ms, wakes an idle process a hundred times a second. */
const EVENT_LOOP_SAMPLE_MS = 500

collectDefaultMetrics({ eventLoopMonitoringPrecision: EVENT_LOOP_SAMPLE_MS })

const durations = new Histogram({
  name: 'lanshan_http_request_seconds',
  help: 'Time to answer a request',
  labelNames: ['method', 'route', 'status'],
  buckets: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3],
})

/** Labels name the route's pattern, so no query or id reaches the metrics. */
export function countRequests(app: Api): void {
  app.addHook('onResponse', ({ method, routeOptions }, reply, done) => {
    const labels = { method, route: routeOptions.url ?? 'none', status: reply.statusCode }
    durations.observe(labels, reply.elapsedTime / 1000)
    done()
  })
}
