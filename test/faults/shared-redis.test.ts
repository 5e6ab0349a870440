import { expect, test } from 'vitest'
import { defineQueue } from '../../lib/queue/queue.ts'
import { testContext } from '../harness/context.ts'
import { tempFolder } from '../harness/folder.ts'
import { startRedis } from '../harness/redis.ts'

test('instances that share a Redis see only their own jobs', async () => {
  const { url: REDIS_URL } = await startRedis()
  const ours = await testContext({ REDIS_URL })
  const sibling = await testContext({ REDIS_URL, DATABASE_URL: ours.databaseUrl })
  const stranger = await testContext({ REDIS_URL, LANSHAN_DATA: tempFolder() })
  const queue = defineQueue<object>('sample')
  await ours.queues.add(queue, {})
  expect((await sibling.queues.counts(queue)).waiting).toBe(1)
  expect((await stranger.queues.counts(queue)).waiting).toBe(0)
})
