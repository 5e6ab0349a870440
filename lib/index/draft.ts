import { dirname } from 'node:path'
import { diskFiles, type Files, type OutputFile } from './files.ts'
import { PagedWriter } from './paged-writer.ts'

export interface WriteOptions {
  files?: Files
}

export interface WrittenSegment {
  documents: number
  bytes: number
}

/** A segment file under a temporary name, `<path>.<number>.tmp`. */
export interface Draft {
  readonly path: string
  readonly writer: PagedWriter
}

/** The temporary files of one write. One of them may be published; the others are removed. */
export class Drafts {
  private readonly open = new Map<Draft, OutputFile>()
  private readonly paths: string[] = []

  constructor(
    private readonly path: string,
    private readonly files: Files,
  ) {}

  create(): Draft {
    const path = `${this.path}.${this.paths.length}.tmp`
    this.paths.push(path)
    const file = this.files.create(path)
    const draft = { path, writer: new PagedWriter(file) }
    this.open.set(draft, file)
    return draft
  }

  /** Completes a draft so that it can be read, though not durably. */
  finish(draft: Draft): void {
    draft.writer.finish()
    this.close(draft)
  }

  /** Completes a draft and durably gives it the segment's name. Returns its size. */
  publish(draft: Draft): number {
    const bytes = draft.writer.finish()
    this.open.get(draft)?.sync()
    this.close(draft)
    this.files.rename(draft.path, this.path)
    this.files.syncFolder(dirname(this.path))
    return bytes
  }

  discard(): void {
    for (const draft of this.open.keys()) this.close(draft)
    for (const path of this.paths) this.files.remove(path)
  }

  private close(draft: Draft): void {
    const file = this.open.get(draft)
    this.open.delete(draft)
    file?.close()
  }
}

/** Runs a write so that, however it ends, `path` is a whole segment or as it was, and no draft stays behind. */
export async function withDrafts(
  path: string,
  { files = diskFiles }: WriteOptions,
  write: (drafts: Drafts) => Promise<WrittenSegment>,
): Promise<WrittenSegment> {
  const drafts = new Drafts(path, files)
  try {
    return await write(drafts)
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    if (code !== 'ENOSPC') throw cause
    throw Object.assign(new Error(`The disk that holds ${dirname(path)} is full`, { cause }), { code })
  } finally {
    drafts.discard()
  }
}
