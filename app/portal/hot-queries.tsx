import type { ReactNode } from 'react'
import { addressOf } from '../../lib/portal/search-form.ts'
import type { View } from './view.ts'

export function HotQueries({ view, className }: { view: View; className: string }): ReactNode {
  if (view.hotQueries.length === 0) return null
  return (
    <section aria-labelledby="hot" className={className}>
      <h2 id="hot" className="mb-2 font-semibold text-[15px]">
        {view.t.hot}
      </h2>
      <ol className="columns-[17rem] gap-10">
        {view.hotQueries.map((query, index) => (
          <li key={query}>
            <a href={addressOf({ wd: query })} className="flex items-baseline gap-3 py-2 hover:text-accent">
              <span
                aria-hidden
                className={`w-5 shrink-0 text-center tabular-nums ${index < 3 ? 'font-semibold text-mark' : 'text-muted'}`}
              >
                {index + 1}
              </span>
              <span className="truncate">{query}</span>
            </a>
          </li>
        ))}
      </ol>
    </section>
  )
}
