import type { ReactNode } from 'react'

interface Section {
  title?: string
  hint?: ReactNode
  actions?: ReactNode
  children: ReactNode
}

export function Screen({ title, hint, actions, children }: Section): ReactNode {
  return (
    <div className="mx-auto flex max-w-6xl flex-col gap-5">
      <title>{`${title} · Lanshan`}</title>
      <header className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0 flex-1 basis-72">
          <h1 className="wrap-anywhere font-semibold text-2xl">{title}</h1>
          {hint && <p className="mt-1 text-muted">{hint}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </header>
      {children}
    </div>
  )
}

export function Card({ title, hint, actions, children }: Section): ReactNode {
  return (
    <section
      aria-label={title}
      className="flex min-w-0 flex-col gap-4 rounded-xl border border-line bg-surface p-5"
    >
      {(title || hint) && (
        <header className="flex flex-wrap items-start justify-between gap-3">
          <div className="min-w-0 flex-1 basis-40">
            {title && <h2 className="font-semibold text-base">{title}</h2>}
            {hint && <p className="mt-0.5 text-muted">{hint}</p>}
          </div>
          {actions && <Row>{actions}</Row>}
        </header>
      )}
      {children}
    </section>
  )
}

export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-2">{children}</div>
}

/** Two columns where there is room. */
export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid items-start gap-5 sm:grid-cols-2">{children}</div>
}

type Labelled = { items: [label: string, value: ReactNode][] }

export function Figures({ items }: Labelled): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-3 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      {items.map(([label, value]) => (
        <div key={label} className="rounded-xl border border-line bg-surface px-5 py-4">
          <dt className="text-muted">{label}</dt>
          <dd className="mt-1 font-semibold text-2xl tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  )
}

/** Leaves out the facts that have no value. */
export function Facts({ items }: Labelled): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2">
      {items
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <div key={label} className="contents">
            <dt className="text-muted">{label}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  )
}

interface ChoiceProps<Value> {
  options: [value: Value, label: string][]
  value: Value
  onChange(value: Value): void
}

/** A few options side by side, of which one is chosen. */
export function Choice<Value>({ options, value, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <div className="flex w-fit max-w-full overflow-x-auto rounded-lg bg-line/70 p-0.5">
      {options.map(([option, label]) => (
        <button
          key={label}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="whitespace-nowrap rounded-md px-3 py-1.5 aria-pressed:bg-surface aria-pressed:font-medium aria-pressed:shadow-xs"
        >
          {label}
        </button>
      ))}
    </div>
  )
}
