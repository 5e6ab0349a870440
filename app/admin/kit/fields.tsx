import { type ComponentProps, type ReactNode, useId } from 'react'

export const CONTROL =
  'w-full rounded-lg border border-line-strong bg-surface px-3 placeholder:text-muted/70 read-only:not-[select]:not-[[type=file]]:bg-sunken focus-visible:-outline-offset-1'

interface Labelled {
  label: string
  hint?: string
}

interface FieldProps extends Labelled {
  children(ties: { id: string; 'aria-describedby'?: string }): ReactNode
}

function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  )
}

export function Input({ label, hint, ...props }: Labelled & ComponentProps<'input'>): ReactNode {
  const look = 'h-9 file:mr-3 file:h-full file:font-medium file:text-accent'
  return (
    <Field label={label} hint={hint}>
      {(ties) => <input autoComplete="off" {...ties} {...props} className={`${CONTROL} ${look}`} />}
    </Field>
  )
}

export function TextArea({ label, hint, ...props }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ties) => <textarea rows={3} {...ties} {...props} className={`${CONTROL} py-2`} />}
    </Field>
  )
}

type SelectProps = Labelled & ComponentProps<'select'> & { options: [value: string, label: string][] }

export function Select({ label, hint, options, ...props }: SelectProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ties) => (
        <select {...ties} {...props} className={`${CONTROL} h-9`}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}

export function Checkbox({ label, ...props }: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex items-start gap-2">
      <input type="checkbox" {...props} className="mt-0.5 size-4 shrink-0 accent-accent" />
      {label}
    </label>
  )
}

/** Fields that most operators never need. */
export function More({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="rounded-lg border border-line px-4 py-2.5">
      <summary className="font-medium">{title}</summary>
      <div className="flex flex-col gap-4 pt-4 pb-2">{children}</div>
    </details>
  )
}
