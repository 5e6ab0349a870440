import type { ReactNode } from 'react'
import { formatDate, linkable, printable, readableAddress, runsOf } from '../../../lib/portal/display.ts'
import type { Promoted } from '../../../lib/portal/promotion-schema.ts'
import { addressOf, type SearchForm, snapshotAddress } from '../../../lib/portal/search-form.ts'
import type { Highlight, Hit } from '../../../lib/search/types.ts'
import type { Messages } from '../messages.ts'
import type { View } from '../view.ts'

const TITLE = 'wrap-anywhere line-clamp-2 text-lg/6.5 text-link'
const TITLE_LINK = '-outline-offset-2 visited:text-visited hover:underline'
const SNIPPET = 'wrap-anywhere mt-0.5 line-clamp-4 text-sm/5.5'

/** The colours by which people know these programs. */
const BADGES: Record<string, string> = {
  pdf: 'bg-bad-soft text-bad',
  xls: 'bg-good-soft text-good',
  ppt: 'bg-warn-soft text-warn',
}

interface ResultProps {
  view: View
  form: SearchForm
  hit: Hit
  /** Where the browser reports a click, while the link leads straight to the page. */
  ping: string
}

export function Result({ view: { t, language }, form, hit, ping }: ResultProps): ReactNode {
  const { host, path } = readableAddress(hit.url)
  const date = hit.date ?? hit.crawledAt
  const snapshot = hit.snapshot ? snapshotAddress(hit.url, form) : undefined
  const title = printable(hit.title).trim() ? marked(hit.title, hit.highlights.title) : host + path
  return (
    <article className="mt-5.5 first-of-type:mt-4">
      <h2 className={TITLE}>
        {hit.type !== 'html' && (
          <span
            className={`mr-2 rounded px-1.5 py-0.5 align-[2px] font-semibold text-[11px] ${BADGES[hit.type.slice(0, 3)] ?? 'bg-accent-soft text-accent'}`}
          >
            {hit.type.toUpperCase()}
          </span>
        )}
        <a href={linkable(hit.url) ?? snapshot} ping={ping} className={TITLE_LINK}>
          {title}
        </a>
      </h2>
      <p className="flex gap-3 text-[13px]/6 text-muted">
        <cite className="truncate text-good not-italic">{host + path}</cite>
        {date && (
          <time dateTime={date} className="shrink-0">
            {hit.date ? formatDate(date, language) : t.indexedOn(formatDate(date, language))}
          </time>
        )}
      </p>
      {hit.snippet && (
        <p className={SNIPPET}>
          {hit.cut.start && '…'}
          {marked(hit.snippet, hit.highlights.snippet)}
          {hit.cut.end && '…'}
        </p>
      )}
      <p className="flex flex-wrap gap-x-4 text-[13px]/6 text-muted [&_a:hover]:text-accent">
        {hit.missing.length > 0 && (
          <span className="wrap-anywhere">
            {t.missing}
            {hit.missing.map((word) => (
              <s key={word} className="ml-1">
                {printable(word)}
              </s>
            ))}
          </span>
        )}
        {snapshot && <a href={snapshot}>{t.snapshot}</a>}
        <a href={addressOf({ similar: hit.url })}>{t.similar}</a>
        {hit.moreFromSite && <a href={addressOf(form, { site: host })}>{t.moreFromSite}</a>}
      </p>
    </article>
  )
}

function marked(text: string, highlights: Highlight[]): ReactNode {
  return runsOf(text, highlights).map((run) =>
    run.marked ? <mark key={run.start}>{run.text}</mark> : run.text,
  )
}

export function PromotedResults({ t, promoted }: { t: Messages; promoted: Promoted[] }): ReactNode {
  if (promoted.length === 0) return null
  return (
    <section aria-label={t.promoted} className="mt-4 space-y-4 rounded-xl border border-line px-4 py-3.5">
      {promoted.map(({ id, title, url, description }) => {
        const { host, path } = readableAddress(url)
        return (
          <div key={id}>
            <h2 className={TITLE}>
              <a href={linkable(url)} ping={`/click?promotion=${id}`} rel="sponsored" className={TITLE_LINK}>
                {printable(title)}
              </a>
            </h2>
            <p className="flex items-center gap-2 text-[13px]/6">
              <span className="shrink-0 rounded bg-warn-soft px-1.5 text-warn text-xs/5">{t.promoted}</span>
              <cite className="truncate text-good not-italic">{host + path}</cite>
            </p>
            {description && <p className={SNIPPET}>{printable(description)}</p>}
          </div>
        )
      })}
    </section>
  )
}
