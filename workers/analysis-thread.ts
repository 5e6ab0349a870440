// The thread that analyses.ts starts for one run.
import { parentPort, workerData } from 'node:worker_threads'
import { perform } from '../lib/analyses/run.ts'
import { connectSql } from '../lib/db/sql.ts'

const sql = connectSql(workerData.databaseUrl)
const memo = await perform(sql, workerData.run)
await sql.end()
parentPort?.postMessage(memo)
