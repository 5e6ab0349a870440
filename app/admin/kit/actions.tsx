import { type ReactNode, useState } from 'react'
import { call, useAction } from './api.ts'
import { Button, type Look } from './button.tsx'
import { Dialog, DialogButton } from './dialog.tsx'
import { Form } from './form.tsx'
import { useTranslate } from './language.tsx'
import { Failure, Toast } from './status.tsx'

interface ActionProps {
  label: string
  look?: Look
  act(): unknown
}

/** Acts at once. `done` is told afterwards, for work whose effect does not show on the screen by itself. */
export function ActionButton({ label, look, act, done }: ActionProps & { done?: string }): ReactNode {
  const [telling, setTelling] = useState(false)
  const { run, busy, error } = useAction(act)
  async function press(): Promise<void> {
    setTelling(false)
    await run(undefined)
    setTelling(true)
  }
  return (
    <>
      <Button look={look} disabled={busy} onClick={press}>
        {label}
      </Button>
      {telling && error && (
        <Dialog title={label} onClose={() => setTelling(false)}>
          <Failure error={error} />
        </Dialog>
      )}
      {telling && !error && done && <Toast>{done}</Toast>}
    </>
  )
}

/** Asks first, for what cannot be undone. */
export function ConfirmButton({ label, look, act, question }: ActionProps & { question: string }): ReactNode {
  return (
    <DialogButton label={label} look={look}>
      {(close) => (
        <Form submit={label} look="danger" onSubmit={act} onDone={close}>
          <p className="wrap-anywhere">{question}</p>
        </Form>
      )}
    </DialogButton>
  )
}

/** Deletes a table's row: after a question, unless the row is as quickly typed again. */
export function RemoveButton({ path, question }: { path: string; question?: string }): ReactNode {
  const props = {
    label: useTranslate()('Remove', '删除'),
    look: 'quiet',
    act: () => call('DELETE', path),
  } as const
  return question ? <ConfirmButton {...props} question={question} /> : <ActionButton {...props} />
}
