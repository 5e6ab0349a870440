// A further web process, forked under load by lib/api/pool/grow.ts.
import { once } from 'node:events'
import type { Server } from 'node:net'
import { openWebServer } from '../lib/api/listen.ts'
import { ownReport, pool, REPORT_EVERY_MS, type Report, sampleLoad } from '../lib/api/pool/reports.ts'
import { warmUp } from '../lib/api/warm-up.ts'
import { runAsChild } from '../lib/runtime/child.ts'

await runAsChild(async (context) => {
  const app = await openWebServer(context)
  await app.ready()
  await warmUp(context)
  process.on('message', (message: 'listen' | { others: Report[] }, socket) => {
    if (message === 'listen') app.server.listen(socket as Server)
    else pool.others = message.others
  })
  process.send?.({ ready: true })
  sampleLoad()
  setInterval(async () => {
    sampleLoad()
    process.send?.({ report: await ownReport() })
  }, REPORT_EVERY_MS)
  await once(context.signal, 'abort')
})
