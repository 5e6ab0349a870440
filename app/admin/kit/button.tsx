import type { ComponentProps, ReactNode } from 'react'

const FILLED = 'h-9 border px-3.5'
const LOOKS = {
  plain: `${FILLED} border-line-strong bg-surface hover:bg-sunken`,
  primary: `${FILLED} border-transparent bg-accent text-on-accent hover:bg-accent-strong`,
  danger: `${FILLED} border-line-strong bg-surface text-bad hover:bg-bad-soft`,
  /** For a table's rows. */
  quiet: 'h-7 px-2 text-accent hover:bg-accent-soft',
}

export type Look = keyof typeof LOOKS

export function buttonClass(look: Look = 'plain'): string {
  return `inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-lg font-medium disabled:opacity-50 ${LOOKS[look]}`
}

export function Button({ look, ...props }: ComponentProps<'button'> & { look?: Look }): ReactNode {
  return <button type="button" {...props} className={buttonClass(look)} />
}
