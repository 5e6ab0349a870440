import { createRequire } from 'node:module'
import { CreateBucketCommand, ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3'
import { freePort } from '../../lib/db/cluster/free-port.ts'
import { onCleanUp } from './cleanup.ts'
import { tempFolder } from './folder.ts'
import { type CliProcess, spawnProgram } from './product.ts'
import { until } from './wait.ts'

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true'

const BUCKET = 'lanshan'
const PREFIX = 'portal/'
/** The one account that s3rver knows. */
const KEY = 'S3RVER'

export interface TestS3 {
  /** The settings that send a process to this server, and to no other address. */
  env: Record<string, string>
  /** The stored files' sizes, by name. */
  files(): Promise<Map<string, number>>
  stop(): Promise<unknown>
  /** Comes back with its files, on the same port. */
  start(): Promise<void>
}

function s3rver(folder: string, port: number): string[] {
  const program = createRequire(import.meta.url).resolve('s3rver/bin/s3rver.js')
  return [process.execPath, program, '--silent', '-d', folder, '-a', '127.0.0.1', '-p', `${port}`]
}

async function seaweed(program: string, folder: string, port: number): Promise<string[]> {
  const ports = [`-s3.port=${port}`, `-s3.port.grpc=${await freePort()}`]
  for (const part of ['master', 'volume', 'filer']) {
    ports.push(`-${part}.port=${await freePort()}`, `-${part}.port.grpc=${await freePort()}`)
  }
  const sockets = ['filer', 's3'].map((part) => `-${part}.localSocket=${folder}/${part}.sock`)
  const closed = ['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false', '-s3.port.iceberg=0']
  const room = ['-master.volumeSizeLimitMB=64', '-volume.max=64', '-volume.minFreeSpace=0']
  return [program, 'server', '-s3', `-dir=${folder}`, ...closed, ...room, ...ports, ...sockets]
}

/** SeaweedFS if LANSHAN_TEST_WEED names its program, and otherwise s3rver. */
export async function startS3(): Promise<TestS3> {
  const [folder, port, weed] = [tempFolder(), await freePort(), process.env.LANSHAN_TEST_WEED]
  const command = weed ? await seaweed(weed, folder, port) : s3rver(folder, port)
  const endpoint = `http://127.0.0.1:${port}`
  const account = { AWS_ACCESS_KEY_ID: KEY, AWS_SECRET_ACCESS_KEY: KEY }
  const client = new S3Client({
    ...{ endpoint, region: 'us-east-1', forcePathStyle: true, maxAttempts: 1, defaultsMode: 'legacy' },
    credentials: { accessKeyId: KEY, secretAccessKey: KEY },
  })
  onCleanUp(() => client.destroy())
  let server: CliProcess

  async function files(): Promise<Map<string, number>> {
    const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket: BUCKET, Prefix: PREFIX }))
    return new Map(Contents.map(({ Key = '', Size = 0 }) => [Key.slice(PREFIX.length), Size]))
  }

  async function start(): Promise<void> {
    server = spawnProgram(command, account, folder)
    onCleanUp(server.kill)
    await until(async () => {
      if (server.child.exitCode !== null) throw new Error(`The S3 server did not start: ${server.output()}`)
      await client.send(new CreateBucketCommand({ Bucket: BUCKET })).catch(() => {})
      return files().catch(() => undefined)
    }, 'the S3 server')
  }

  await start()
  const env = {
    ...account,
    LANSHAN_SEGMENTS_URL: `s3://${BUCKET}/${PREFIX}`,
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_PROFILE: '',
    AWS_EC2_METADATA_DISABLED: 'true',
  }
  return { env, files, start, stop: () => server.kill() }
}
