import { z } from 'zod'

// A backup is one gzip stream, whose checksum and length cover all of it. Inside are MAGIC and
// then frames: a 32-bit big-endian length and that many bytes. The first frame is the manifest,
// in JSON. Each of its tables follows as frames of COPY text, ended by an empty frame.
export const MAGIC = 'LANSHAN BACKUP\n'
export const FORMAT = 1
export const FRAME_BYTES = 1 << 20

export const manifestSchema = z.object({
  schemaVersion: z.number(),
  createdAt: z.string(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
})
export type Manifest = z.infer<typeof manifestSchema>
export type Table = Manifest['tables'][number]
