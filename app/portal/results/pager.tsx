import type { ReactNode } from 'react'
import { addressOf, type SearchForm } from '../../../lib/portal/search-form.ts'
import { MAX_DEPTH } from '../../../lib/search/types.ts'
import type { Messages } from '../messages.ts'

/** How many numbers fit between "previous" and "next". */
const ON_DESKTOP = 10
const ON_PHONE = 5

/** The run of `size` page numbers around the current one. */
function around(current: number, last: number, size: number): number[] {
  const first = Math.max(1, Math.min(current - Math.floor(size / 2), last - size + 1))
  return Array.from({ length: Math.min(size, last) }, (_, index) => first + index)
}

export function Pager({
  t: { pager },
  form,
  total,
}: {
  t: Messages
  form: SearchForm
  total: number
}): ReactNode {
  const reachable = Math.min(total, MAX_DEPTH)
  const current = Math.ceil(form.pn / form.rn) + 1
  const last = Math.max(current, Math.ceil(reachable / form.rn))
  if (last === 1) return null
  const onPhone = around(current, last, ON_PHONE)
  const from = (pn: number): string => addressOf(form, { pn: Math.max(pn, 0) })
  return (
    <nav
      aria-label={pager.title}
      className="mt-9 flex gap-1.5 whitespace-nowrap text-center text-link text-sm/9 *:min-w-9 *:rounded-lg *:bg-sunken *:px-2 *:hover:bg-accent-soft sm:gap-2"
    >
      {form.pn > 0 && (
        <a href={from(form.pn - form.rn)} rel="prev" className="sm:px-3.5!">
          ‹ <span className="max-sm:sr-only">{pager.previous}</span>
        </a>
      )}
      {around(current, last, ON_DESKTOP).map((page) =>
        page === current ? (
          <span key={page} aria-current="page" className="bg-accent! font-semibold text-on-accent">
            {page}
          </span>
        ) : (
          <a
            key={page}
            href={from((page - 1) * form.rn)}
            aria-label={pager.page(page)}
            className={onPhone.includes(page) ? undefined : 'max-sm:hidden'}
          >
            {page}
          </a>
        ),
      )}
      {form.pn + form.rn < reachable && (
        <a href={from(form.pn + form.rn)} rel="next" className="px-3.5!">
          {pager.next} ›
        </a>
      )}
    </nav>
  )
}
