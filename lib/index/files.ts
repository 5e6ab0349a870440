import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs'

export interface OutputFile {
  /** Appends all of the bytes. */
  write(bytes: Uint8Array): void
  sync(): void
  close(): void
}

/** Every change that the engine makes to a disk, so that a test can make each one fail. */
export interface Files {
  /** Creates or empties a file. */
  create(path: string): OutputFile
  rename(from: string, to: string): void
  /** Does nothing when there is no such file. */
  remove(path: string): void
  syncFolder(path: string): void
}

export const diskFiles: Files = {
  create(path: string): OutputFile {
    const descriptor = openSync(path, 'w')
    return {
      write: (bytes) => writeFileSync(descriptor, bytes),
      sync: () => fsyncSync(descriptor),
      close: () => closeSync(descriptor),
    }
  },
  rename: renameSync,
  remove: (path) => rmSync(path, { force: true }),
  syncFolder(path: string): void {
    const descriptor = openSync(path, 'r')
    try {
      fsyncSync(descriptor)
    } finally {
      closeSync(descriptor)
    }
  },
}
