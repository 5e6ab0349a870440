import { z } from 'zod'
import { normalizeUrl } from '../../crawl/url.ts'
import { DATABASE_FULL, diskFull } from '../../pipeline/faults.ts'
import { importJsonLines } from '../../pipeline/import/json-lines.ts'
import { MAX_LISTED_REJECTIONS } from '../../pipeline/import/report.ts'
import { removePages } from '../../pipeline/pages.ts'
import { threadTasks } from '../../pipeline/services.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { Problem } from '../problem.ts'

const MAX_BODY_BYTES = 64 * 1024 * 1024
/** Bodies held in memory at once. Past it a caller is told to come back, before its body is read. */
const MAX_HELD_BYTES = 4 * MAX_BODY_BYTES
/** A body this small takes well under a millisecond to parse, far less than a thread takes to start. */
const SMALL_BODY_BYTES = 16 * 1024

const report = z.object({
  accepted: z.number().int(),
  rejected: z
    .array(z.object({ line: z.number().int(), error: z.string() }))
    .describe(`The first ${MAX_LISTED_REJECTIONS} bad lines, counted from 1`),
  rejectedTotal: z.number().int(),
})

export function documentRoutes(api: Api, context: Context): void {
  // The body is JSON Lines whatever it is called: curl calls it a form unless told otherwise.
  api.removeAllContentTypeParsers()
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body))
  let heldBytes = 0

  function nameFullDisk(error: NodeJS.ErrnoException): never {
    const { databaseUrl, dataDir } = context.config
    if (error.code !== DATABASE_FULL) throw error
    throw new Problem(507, diskFull(databaseUrl ? 'the database' : dataDir).detail)
  }

  api.post(
    '/documents',
    {
      bodyLimit: MAX_BODY_BYTES,
      schema: {
        summary: 'Add or replace pages by URL, answering once they are durable',
        description: 'Up to 64 MB of lines, each an object with `url`, `title`, `text` and perhaps `date`.',
        tags: ['documents'],
        consumes: ['application/x-ndjson'],
        body: z.unknown().meta({ type: 'string' }),
        response: { 200: report },
      },
      async preParsing({ headers }, reply) {
        const bytes = Number(headers['content-length'] ?? MAX_BODY_BYTES)
        if (bytes > MAX_BODY_BYTES)
          throw new Problem(413, 'A call takes up to 64 MB: send the lines in parts.')
        if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
          throw new Problem(415, 'Send the lines without compression.')
        }
        if (heldBytes + bytes > MAX_HELD_BYTES) {
          throw new Problem(503, 'Too many imports are under way.', { 'retry-after': '2' })
        }
        heldBytes += bytes
        reply.raw.once('close', () => {
          heldBytes -= bytes
        })
      },
    },
    async (request) => {
      const body = (request.body ?? Buffer.alloc(0)) as Buffer<ArrayBuffer>
      if (body.length <= SMALL_BODY_BYTES) return importJsonLines(context.sql, [body]).catch(nameFullDisk)
      return (await context.use(threadTasks)).importLines(body).catch(nameFullDisk)
    },
  )

  api.delete(
    '/documents',
    {
      schema: {
        summary: 'Remove a page',
        tags: ['documents'],
        querystring: z.object({ url: z.string().trim().min(1) }),
        response: { 204: z.null() },
      },
    },
    async ({ query: { url } }, reply) => {
      // An imported page has its URL as it was written, and a crawled one in its normal form.
      const removed =
        (await removePages(context.sql, [url])) ||
        (await removePages(context.sql, [normalizeUrl(url) ?? url]))
      if (removed === 0) throw new Problem(404, 'No page has this URL.')
      return reply.code(204).send(null)
    },
  )
}
