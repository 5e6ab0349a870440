// The thread behind `threadTasks`. It loads the engine or the importer, whichever it is asked for.

import { workerData } from 'piscina'
import { connectSql } from '../lib/db/sql.ts'
import { DamagedSegmentError } from '../lib/index/errors.ts'
import type { ThreadAnswer, ThreadRequest } from '../lib/pipeline/services.ts'

const sql = connectSql(workerData.databaseUrl)

async function perform(request: ThreadRequest): Promise<unknown> {
  if (request.task === 'importLines') {
    const { importJsonLines } = await import('../lib/pipeline/import/json-lines.ts')
    const [{ buffer, byteOffset, length }] = request.args
    return importJsonLines(sql, [Buffer.from(buffer, byteOffset, length)])
  }
  const { segmentTasks } = await import('../lib/pipeline/segment-tasks.ts')
  return Reflect.apply(segmentTasks(sql)[request.task], undefined, request.args)
}

export default async function answer(request: ThreadRequest): Promise<ThreadAnswer> {
  try {
    return { value: await perform(request) }
  } catch (thrown) {
    const { message, stack, code } = thrown as NodeJS.ErrnoException
    const damaged = thrown instanceof DamagedSegmentError ? thrown.path : undefined
    return { error: Object.assign(new Error(message), { stack }), code, damaged }
  }
}
