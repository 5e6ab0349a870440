import type { Server } from 'node:http'
import { availableParallelism, totalmem } from 'node:os'
import { type Child, forkChild } from '../../runtime/child.ts'
import type { Context } from '../../runtime/context.ts'
import { ownReport, pool, REPORT_EVERY_MS, type Report, sampleLoad } from './reports.ts'
import { LOADS_KEPT, mostProcesses, resize } from './size.ts'

/**
 * Searches on all cores: while this process is saturated, further web processes share its listening
 * socket. They leave again when the load has gone, so an idle server pays for one.
 */
export function growWithLoad(context: Context, server: Server): void {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY)
  const most = context.config.webProcesses ?? mostProcesses(availableParallelism(), memory)
  const children = new Map<Child, Report | undefined>()
  let loads: number[] = []

  function grow(): void {
    const child = forkChild(context, 'web-process')
    children.set(child, undefined)
    child.process.on('message', (message: { ready?: true; report?: Report }) => {
      if (message.ready && server.listening) child.process.send('listen', server)
      if (message.report) children.set(child, message.report)
    })
    child.exited.then(() => children.delete(child))
  }

  async function relayReports(): Promise<void> {
    const reports = [await ownReport(), ...pool.others]
    for (const [child, own] of children) {
      if (own && child.process.connected)
        child.process.send({ others: reports.filter((other) => other !== own) })
    }
  }

  function tick(): void {
    sampleLoad()
    const { queued } = pool
    pool.queued = false
    pool.others = [...children.values()].filter((report) => report !== undefined)
    if (pool.others.length > 0) relayReports()
    if (pool.others.length < children.size) return
    loads = [...loads.slice(1 - LOADS_KEPT), pool.others.reduce((sum, { load }) => sum + load, pool.load)]
    const change = resize(loads, children.size + 1, most)
    // Starting up, or one client that asks without a pause, is work that a second process cannot share.
    if (!change || (change === 'grow' && !queued)) return
    context.log.info({ change, processes: children.size + 1 }, 'Changing the number of web processes')
    loads = []
    if (change === 'grow') grow()
    else [...children.keys()].at(-1)?.process.kill('SIGTERM')
  }

  const timer = setInterval(tick, REPORT_EVERY_MS)
  context.onStop(() => {
    clearInterval(timer)
    for (const child of children.keys()) child.process.kill('SIGTERM')
    return Promise.all([...children.keys()].map(({ exited }) => exited))
  })
}
