import { X } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Button, type Look } from './button.tsx'
import { useTranslate } from './language.tsx'

interface DialogProps {
  title: string
  onClose(): void
  children: ReactNode
}

export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const t = useTranslate()
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      className="m-auto w-160 max-w-[calc(100vw-2rem)] whitespace-normal rounded-xl bg-surface p-6 text-left text-ink shadow-pop backdrop:bg-black/40"
    >
      <h2 className="mb-4 pr-8 font-semibold text-lg">{title}</h2>
      <div className="flex flex-col gap-4">{children}</div>
      <button
        type="button"
        aria-label={t('Close', '关闭')}
        onClick={() => dialog.current?.close()}
        className="absolute top-5 right-5 rounded-md p-1.5 text-muted hover:bg-sunken"
      >
        <X className="size-4" />
      </button>
    </dialog>
  )
}

interface DialogButtonProps {
  label: string
  title?: string
  look?: Look
  children(close: () => void): ReactNode
}

export function DialogButton({ label, title = label, look, children }: DialogButtonProps): ReactNode {
  const [open, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  )
}
