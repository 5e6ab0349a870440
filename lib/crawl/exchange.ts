import type { Dispatcher } from 'undici'
import { tooLarge } from './body.ts'
import { FetchError } from './reasons.ts'

/** An unwanted body up to this size is read, which keeps its connection alive. */
const DRAINED_BYTES = 128 * 1024

export interface Fetched {
  status: number
  headers: Record<string, string | string[] | undefined>
  /** How long the headers took to arrive. */
  ms: number
  /** Missing if it was not wanted. */
  bytes?: Buffer
}

export interface Limits {
  /** How large a body is wanted, given the response's status and type; 0 for none. */
  maxBytes(status: number, contentType: string | undefined): number
  signal?: AbortSignal
}

/** The last value of a header that should have only one. */
export function header({ headers }: Pick<Fetched, 'headers'>, name: string): string | undefined {
  const value = headers[name]
  return Array.isArray(value) ? value.at(-1) : value
}

/** One request and its response, with the body as sent. A handler spares each request a stream. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  { maxBytes, signal }: Limits,
  deadlineMs: number,
): Promise<Fetched> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const startedAt = Date.now()
    const chunks: Buffer[] = []
    let controller: Dispatcher.DispatchController | undefined
    let failure: Error | undefined
    let fetched: Fetched
    let wanted = 0
    let length = 0
    const stop = (): void => fail(signal?.reason)
    const deadline = setTimeout(() => fail(new FetchError('timeout')), deadlineMs)
    signal?.addEventListener('abort', stop)

    function end(): void {
      clearTimeout(deadline)
      signal?.removeEventListener('abort', stop)
    }

    function fail(error: Error): void {
      if (failure) return
      failure = error
      end()
      // The headers are all that an unwanted body was waited for.
      if (fetched && wanted === 0) resolve(fetched)
      else reject(error)
      controller?.abort(error)
    }

    dispatcher.dispatch(request, {
      onRequestStart(started) {
        controller = started
        if (failure) started.abort(failure)
      },
      onResponseStart(_, status, headers) {
        if (status < 200) return
        fetched = { status, headers, ms: Date.now() - startedAt }
        wanted = maxBytes(status, header(fetched, 'content-type'))
        if (Number(header(fetched, 'content-length')) > (wanted || DRAINED_BYTES)) fail(tooLarge(wanted))
      },
      onResponseData(_, chunk) {
        length += chunk.length
        if (length > (wanted || DRAINED_BYTES)) fail(tooLarge(wanted))
        else if (wanted > 0) chunks.push(chunk)
      },
      onResponseEnd() {
        end()
        if (wanted > 0) fetched.bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, length)
        resolve(fetched)
      },
      onResponseError(_, error) {
        controller = undefined
        fail(error)
      },
    })
  })
}
