import { expect, test } from 'vitest'
import { startProduct } from '../harness/product.ts'
import { until } from '../harness/wait.ts'

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

test('a saturated server is joined by a second process, which gives the same answers and stops with it', async () => {
  const product = await startProduct({ env: { LANSHAN_WEB_PROCESSES: '2' } })
  const text = '防火墙 filters the packets of 软件包 and servers. '.repeat(200)
  const pages = Array.from({ length: 300 }, (_, n) => ({ url: `https://h${n}.example.org/`, text: text + n }))
  await product.api('POST', '/api/v1/documents', pages.map((page) => JSON.stringify(page)).join('\n'))
  await product.untilIdle()

  const answers = new Set<string>()
  let pressing = true
  async function press() {
    while (pressing) {
      const { hits } = await (await product.api('GET', '/api/v1/search?q=防火墙 packets&limit=100')).json()
      answers.add(JSON.stringify(hits))
    }
  }
  async function searchers() {
    const metrics = await (await product.api('GET', '/api/v1/metrics')).text()
    const counts = metrics.split('\n').filter((line) => /_count\{.*route="\/api\/v1\/search"/.test(line))
    return counts.length === 2 && counts.map((line) => Number(/pid="(\d+)"/.exec(line)?.[1]))
  }
  const clients = Array.from({ length: 24 }, press)
  const pids = await until(searchers).finally(() => {
    pressing = false
  })
  await Promise.all(clients)

  expect(answers.size).toBe(1)
  expect(await product.stop()).toMatchObject({ code: 0, stderr: '' })
  expect(pids.filter(isAlive)).toEqual([])
})
