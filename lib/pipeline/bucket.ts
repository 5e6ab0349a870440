import { createReadStream, createWriteStream } from 'node:fs'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3'
import { Upload } from '@aws-sdk/lib-storage'
import { isDiskFull, SegmentStoreError } from './faults.ts'

/** A store that has said nothing for this long counts as away, and the work is tried again later. */
const SILENCE_MS = 20_000
const CONNECT_MS = 5000

// The SDK is held at a release that runs on Node 20. Its notice about later ones would break the JSON log.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true'

/** The files under one prefix of an S3 bucket. Endpoint, region and keys come from the `AWS_*` variables. */
export class Bucket {
  private readonly client: S3Client
  private readonly name: string
  private readonly prefix: string

  constructor(private readonly url: string) {
    const { hostname, pathname } = new URL(url)
    const folder = decodeURIComponent(pathname).replace(/^\/+|\/+$/g, '')
    const { AWS_REGION, AWS_DEFAULT_REGION, AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3 } = process.env
    this.name = hostname
    this.prefix = folder && `${folder}/`
    this.client = new S3Client({
      region: AWS_REGION ?? AWS_DEFAULT_REGION ?? 'us-east-1',
      followRegionRedirects: true,
      // A self-hosted store seldom has a DNS name for each bucket.
      forcePathStyle: Boolean(AWS_ENDPOINT_URL_S3 ?? AWS_ENDPOINT_URL),
      // Segments carry their own checksums, and many stores do not understand the SDK's.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      requestHandler: { connectionTimeout: CONNECT_MS, socketTimeout: SILENCE_MS },
    })
  }

  async upload(file: string, path: string): Promise<void> {
    const params = { ...this.locate(file), Body: createReadStream(path) }
    await new Upload({ client: this.client, params }).done().catch((error) => this.fail(error))
  }

  /** Writes nothing if the bucket has no such file. */
  async download(file: string, path: string): Promise<void> {
    const object = await this.client
      .send(new GetObjectCommand(this.locate(file)))
      .catch((error) => (error instanceof NoSuchKey ? undefined : this.fail(error)))
    if (!object) return
    await pipeline(object.Body as Readable, createWriteStream(path)).catch((error) => {
      if (isDiskFull(error)) throw error
      this.fail(error)
    })
  }

  async list(): Promise<string[]> {
    const files: string[] = []
    const query = { Bucket: this.name, Prefix: this.prefix, Delimiter: '/' }
    try {
      for await (const { Contents = [] } of paginateListObjectsV2({ client: this.client }, query)) {
        files.push(...Contents.map(({ Key = '' }) => Key.slice(this.prefix.length)))
      }
    } catch (error) {
      this.fail(error as Error)
    }
    return files
  }

  async remove(file: string): Promise<void> {
    await this.client.send(new DeleteObjectCommand(this.locate(file))).catch((error) => this.fail(error))
  }

  close(): void {
    this.client.destroy()
  }

  private locate(file: string): { Bucket: string; Key: string } {
    return { Bucket: this.name, Key: this.prefix + file }
  }

  private fail(cause: Error): never {
    throw new SegmentStoreError(
      `The segment store ${this.url} cannot be used: ${cause.message || cause.name}`,
      {
        cause,
      },
    )
  }
}
