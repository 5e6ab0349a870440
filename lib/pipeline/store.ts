import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, rename, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { Sql } from 'postgres'
import { DamagedSegmentError } from '../index/errors.ts'
import type { Bucket } from './bucket.ts'
import { markDamaged } from './commits.ts'

/** A segment or a draft of one. Nothing else is ever removed from the folder or the bucket. */
const OUR_FILE = /^(([0-9a-z]{20,22})(?:-\d+)?)\.seg(?:\..*)?$/

export function segmentName(path: string): string {
  return basename(path, '.seg')
}

export interface Remote {
  bucket: Bucket
  /** Throws a DamagedSegmentError unless the file is whole. */
  verify(path: string): Promise<unknown>
}

/** Where segment files live: in a folder, or in a bucket with the folder as this machine's cache of it. */
export class SegmentStore {
  constructor(
    private readonly sql: Sql,
    readonly folder: string,
    private readonly remote?: Remote,
  ) {}

  path(name: string): string {
    return join(this.folder, `${name}.seg`)
  }

  /** Where to write a new segment. The folder is made each time, in case it was removed. */
  async prepare(name: string): Promise<string> {
    await mkdir(this.folder, { recursive: true })
    return this.path(name)
  }

  /** Makes a written segment reachable by every machine. */
  async publish(name: string): Promise<void> {
    await this.remote?.bucket.upload(`${name}.seg`, this.path(name))
  }

  /** Returns the path of a listed segment, downloading and verifying it first if need be. */
  async fetch(name: string): Promise<string> {
    const path = this.path(name)
    if (!this.remote || existsSync(path)) return path
    const draft = `${await this.prepare(name)}.${randomUUID()}`
    try {
      await this.remote.bucket.download(`${name}.seg`, draft)
      await this.remote.verify(draft)
      await rename(draft, path)
      return path
    } catch (error) {
      if (!(error instanceof DamagedSegmentError)) throw error
      await markDamaged(this.sql, name)
      throw new DamagedSegmentError(path, 'the copy in the bucket is missing or fails its checksums')
    } finally {
      await rm(draft, { force: true })
    }
  }

  /** Acts on damage to a local file: a cached copy is fetched again, and an original is rebuilt. */
  async distrust(name: string): Promise<void> {
    if (this.remote) await this.evict([name])
    else await markDamaged(this.sql, name)
  }

  /** Removes segments that have left the list, without waiting for the lease that wrote them to end. */
  async evict(names: string[]): Promise<void> {
    for (const name of names) await rm(this.path(name), { force: true })
  }

  /** The same, from the bucket too. */
  async discard(names: string[]): Promise<void> {
    await this.evict(names)
    await Promise.all(names.map((name) => this.remote?.bucket.remove(`${name}.seg`)))
  }

  /** Whether the only copy of a segment is gone. */
  lacks(name: string): boolean {
    return !this.remote && !existsSync(this.path(name))
  }

  /** Removes the local files that no row names. A searcher that has one open can still read it. */
  async tidyFolder(): Promise<void> {
    const files = existsSync(this.folder) ? await readdir(this.folder) : []
    for (const file of await this.garbage(files)) await rm(join(this.folder, file), { force: true })
  }

  /** Removes garbage from the bucket too, and uploads the segments of this folder that it lacks. */
  async tidy(): Promise<void> {
    await this.tidyFolder()
    if (!this.remote) return
    const sound = await this.sql<{ name: string }[]>`SELECT name FROM segments WHERE condition <> 'damaged'`
    const files = await this.remote.bucket.list()
    for (const file of await this.garbage(files)) await this.remote.bucket.remove(file)
    for (const { name } of sound) {
      if (!files.includes(`${name}.seg`))
        await (existsSync(this.path(name)) ? this.publish(name) : markDamaged(this.sql, name))
    }
  }

  // The files are listed before the rows are read, and a name has a row before it has a file.
  private async garbage(files: string[]): Promise<string[]> {
    const [{ segments, leases }] = await this.sql<{ segments: string[]; leases: string[] }[]>`
      SELECT ARRAY(SELECT name FROM segments) AS segments, ARRAY(SELECT name FROM index_leases) AS leases`
    return files.filter((file) => {
      const [, name, lease] = OUR_FILE.exec(file) ?? []
      return name !== undefined && !segments.includes(name) && !leases.includes(lease)
    })
  }
}
