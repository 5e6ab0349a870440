import { type ReactNode, useState } from 'react'
import { Input } from '../../kit/fields.tsx'
import { Form, type Values } from '../../kit/form.tsx'

interface SecretFormProps {
  submit: string
  make(values: Values): Promise<string>
  /** Above the secret, and below it. */
  label: string
  hint: string
  children: ReactNode
}

/** A form that gives way to the secret that it made, which is shown this once. */
export function SecretForm({ submit, make, label, hint, children }: SecretFormProps): ReactNode {
  const [secret, setSecret] = useState<string>()
  if (secret) {
    return (
      <Input
        label={label}
        hint={hint}
        value={secret}
        readOnly
        autoFocus
        onFocus={(event) => event.target.select()}
      />
    )
  }
  return (
    <Form submit={submit} onSubmit={async (values) => setSecret(await make(values))}>
      {children}
    </Form>
  )
}
