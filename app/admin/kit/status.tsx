import { type ReactNode, useEffect, useState } from 'react'
import type { SWRResponse } from 'swr'
import { ApiError } from './api.ts'
import { useTranslate } from './language.tsx'
import { inChinese } from './refusals.ts'

const TONES = {
  plain: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}

export type Tone = keyof typeof TONES

interface Toned {
  tone?: Tone
  children: ReactNode
}

export function Badge({ tone = 'plain', children }: Toned): ReactNode {
  return (
    <span
      className={`inline-block whitespace-nowrap rounded-md px-2 py-0.5 font-medium text-xs ${TONES[tone]}`}
    >
      {children}
    </span>
  )
}

export function Badges({ words }: { words: string[] }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1">
      {[...new Set(words)].map((word) => (
        <Badge key={word}>{word}</Badge>
      ))}
    </span>
  )
}

export function Notice({ tone = 'plain', children }: Toned): ReactNode {
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={`wrap-anywhere rounded-lg px-3.5 py-2.5 ${TONES[tone]}`}
    >
      {children}
    </div>
  )
}

const TOAST_MS = 4000

export function Toast({ children }: { children: ReactNode }): ReactNode {
  const [shown, setShown] = useState(true)
  useEffect(() => {
    const timer = setTimeout(() => setShown(false), TOAST_MS)
    return () => clearTimeout(timer)
  }, [])
  return (
    shown && (
      <p
        role="status"
        className="fixed bottom-6 left-1/2 z-10 -translate-x-1/2 rounded-lg bg-ink px-4 py-2.5 text-page shadow-pop"
      >
        {children}
      </p>
    )
  )
}

export function Failure({ error }: { error?: Error }): ReactNode {
  const t = useTranslate()
  if (!error) return null
  if (error instanceof TypeError) {
    return <Notice tone="bad">{t('The server cannot be reached.', '无法连接服务器。')}</Notice>
  }
  const { message } = error
  return <Notice tone="bad">{error instanceof ApiError ? t(message, inChinese(message)) : message}</Notice>
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="mx-auto max-w-lg text-balance px-4 py-10 text-center text-muted">{children}</p>
}

interface LoadedProps<Answer> {
  from: Pick<SWRResponse<Answer, Error>, 'data' | 'error'>
  children(answer: Answer): ReactNode
}

/** Shows an answer once it is there, and until then its error or a placeholder. */
export function Loaded<Answer>({ from: { data, error }, children }: LoadedProps<Answer>): ReactNode {
  const isRefusal = error instanceof ApiError && error.status < 500
  if (error && (isRefusal || data === undefined)) return <Failure error={error} />
  if (data === undefined) return <div aria-busy className="h-24 animate-pulse rounded-lg bg-line/50" />
  // An outage leaves the last answer in place, and with it any form that is being filled in.
  return (
    <>
      <Failure error={error} />
      {children(data)}
    </>
  )
}

/** A bar of `[amount, background class]` parts, each as wide as its share. */
export function Bar({ parts }: { parts: [amount: number, colour: string][] }): ReactNode {
  return (
    <div aria-hidden className="flex h-1.5 overflow-hidden rounded-full bg-line">
      {parts.map(([amount, colour]) => (
        <div key={colour} className={`transition-all ${colour}`} style={{ flexGrow: amount * 1000 }} />
      ))}
    </div>
  )
}
