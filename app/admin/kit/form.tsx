import { type ReactNode, useState } from 'react'
import { useAction } from './api.ts'
import { Button, type Look } from './button.tsx'
import { Failure, Toast } from './status.tsx'

/** What was typed into a form, by the fields' names. */
export class Values {
  readonly #data: FormData

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form)
  }

  text(name: string): string {
    return String(this.#data.get(name) ?? '')
  }

  /** Null when the field is empty. */
  number(name: string): number | null {
    return this.text(name) === '' ? null : Number(this.text(name))
  }

  list(name: string, separator: RegExp = /\n/): string[] {
    return this.text(name)
      .split(separator)
      .map((item) => item.trim())
      .filter(Boolean)
  }

  checked(name: string): boolean {
    return this.#data.has(name)
  }

  file(name: string): File | undefined {
    const file = this.#data.get(name)
    return file instanceof File && file.name ? file : undefined
  }
}

/** Between the items of a typed list, in either language's punctuation. */
export const COMMAS = /[,，、;；\n]/

interface FormProps {
  submit: string
  look?: Look
  onSubmit(values: Values): unknown
  onDone?(): void
  /** Told after a success. */
  done?: string
  /** Fields and button on one line. */
  inline?: boolean
  /** Empties the fields after a success. */
  resets?: boolean
  /** More buttons, beside the one that submits. */
  buttons?: ReactNode
  children?: ReactNode
}

export function Form(props: FormProps): ReactNode {
  const { submit, look = 'primary', onSubmit, onDone, done, inline, resets, buttons, children } = props
  const [successes, setSuccesses] = useState(0)
  const { run, busy, error } = useAction(async (form: HTMLFormElement) => {
    await onSubmit(new Values(form))
    if (resets) form.reset()
    setSuccesses(successes + 1)
    onDone?.()
  })
  const controls = (
    <div className="flex flex-wrap gap-2">
      <Button type="submit" look={look} disabled={busy}>
        {submit}
      </Button>
      {buttons}
    </div>
  )
  return (
    // Submitted before its script has run, a GET form would put a password in the address.
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault()
        void run(event.currentTarget)
      }}
    >
      {inline ? (
        <div className="flex flex-wrap items-end gap-3 *:not-last:flex-1 *:not-last:basis-40">
          {children}
          {controls}
        </div>
      ) : (
        children
      )}
      <Failure error={error} />
      {!inline && controls}
      {done && successes > 0 && <Toast key={successes}>{done}</Toast>}
    </form>
  )
}
