import type { ReactNode } from 'react'
import { Input } from './fields.tsx'
import { Form } from './form.tsx'

interface AskProps {
  label: string
  submit: string
  placeholder?: string
  value: string
  onChange(value: string): void
}

/** The one question that a screen answers: a query, a sentence or an address. */
export function Ask({ label, submit, placeholder, value, onChange }: AskProps): ReactNode {
  return (
    <Form inline submit={submit} onSubmit={(values) => onChange(values.text('question').trim())}>
      <Input
        key={value}
        name="question"
        label={label}
        placeholder={placeholder}
        defaultValue={value}
        required
      />
    </Form>
  )
}
