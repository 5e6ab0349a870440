import { expect, test } from 'vitest'
import { defineQueue } from '../lib/queue/queue.ts'
import { testContext } from './harness/context.ts'
import { until } from './harness/wait.ts'

const queue = defineQueue<{ id: number }>('sample')

test('jobs with one key wait once, and one added during the run follows it', async () => {
  const { queues, onStop } = await testContext()
  await queues.add(queue, { id: 1 }, { key: 'host:80' })
  await queues.add(queue, { id: 2 }, { key: 'host:80' })
  expect(await queues.counts(queue)).toEqual({ waiting: 1, active: 0, delayed: 0 })
  const handled: number[] = []
  onStop(
    await queues.consume(queue, 2, async ({ id }) => {
      if (id === 1) await queues.add(queue, { id: 3 }, { key: 'host:80' })
      handled.push(id)
    }),
  )
  await until(() => handled.length === 2)
  expect(handled).toEqual([1, 3])
})
