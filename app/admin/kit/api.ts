import { useState } from 'react'
import useSWR, { mutate, type SWRResponse } from 'swr'

export const API = '/api/v1'
/** How often a screen that shows work in progress asks again. */
const LIVE_MS = 2000

export interface List<Item> {
  items: Item[]
  total: number
}

export class ApiError extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

/** For `catch`: puts the expected refusals, by their status, in the operator's language. */
export function explaining(messages: Record<number, string>): (error: Error) => never {
  return (error) => {
    throw error instanceof ApiError && error.status in messages ? new Error(messages[error.status]) : error
  }
}

/** Adds the values that are set to the path's query string. */
export function withQuery(
  path: string,
  values: Record<string, string | number | boolean | undefined>,
): string {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== '')
  const query = new URLSearchParams(set.map(([name, value]) => [name, String(value)]))
  return set.length === 0 ? path : `${path}${path.includes('?') ? '&' : '?'}${query}`
}

/** A Blob is sent as its bytes, and any other body as JSON. */
export async function call<Answer = unknown>(method: string, path: string, body?: object): Promise<Answer> {
  const isFile = body instanceof Blob
  const response = await fetch(API + path, {
    method,
    headers: body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? body : JSON.stringify(body),
  })
  const answer = response.headers.get('content-type')?.includes('json') ? await response.json() : undefined
  if (response.ok) return answer
  // The login has ended: reading the session again brings back the login form.
  if (response.status === 401) void mutate('/session')
  throw new ApiError(response.status, answer?.detail ?? `${response.status} ${response.statusText}`)
}

/** Reads a path, or nothing while it is null. */
export function useApi<Answer>(path: string | null, { live = false } = {}): SWRResponse<Answer, Error> {
  return useSWR(path, (key: string) => call<Answer>('GET', key), {
    refreshInterval: live ? LIVE_MS : 0,
    dedupingInterval: LIVE_MS / 4,
    errorRetryInterval: LIVE_MS,
    keepPreviousData: true,
  })
}

interface Action<Input> {
  run(input: Input): Promise<void>
  busy: boolean
  error?: Error
}

/** Runs a change, then reads again whatever is on the screen, since any of it may have changed. */
export function useAction<Input>(act: (input: Input) => unknown): Action<Input> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false })
  async function run(input: Input): Promise<void> {
    setState({ busy: true })
    try {
      await act(input)
      void mutate(() => true)
      setState({ busy: false })
    } catch (error) {
      setState({ busy: false, error: error as Error })
    }
  }
  return { ...state, run }
}
