import { Fragment, type ReactNode } from 'react'
import { printable, readableAddress } from '../../../lib/portal/display.ts'
import type { PortalAnswer } from '../../../lib/portal/portal.ts'
import { addressOf, filtersOf, NO_TOOLS, type SearchForm } from '../../../lib/portal/search-form.ts'
import { Notice } from '../frame.tsx'
import type { Messages } from '../messages.ts'
import type { View } from '../view.ts'
import { Pager } from './pager.tsx'
import { PromotedResults, Result } from './result.tsx'
import { SearchTools } from './search-tools.tsx'

interface AnswerProps {
  view: View
  form: SearchForm
  answer: PortalAnswer
}

export function Answer({ view, form, answer }: AnswerProps): ReactNode {
  const { t } = view
  const { hits, total, correction } = answer
  const firstPartial = form.similar ? -1 : hits.findIndex((hit) => hit.match === 'partial')
  // Links that refine the search start from what was really searched.
  const searched = { ...form, wd: correction ?? form.wd }
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-4 pt-2 text-[13px] text-muted">
        {form.similar ? <SimilarTo t={t} url={form.similar} /> : <SearchTools view={view} form={form} />}
        {hits.length > 0 && (
          <p className="py-1.5">
            {t.found(total.value, total.exact) + t.took(Math.max(answer.tookMs, 0.1).toFixed(1))}
          </p>
        )}
      </div>
      {correction && (
        <p className="wrap-anywhere mt-4 text-[15px]">
          {t.corrected[0]}
          <mark className="font-semibold">{printable(correction)}</mark>
          {t.corrected[1]} <span className="text-muted">{t.searchInstead}</span>
          <a href={addressOf(form, { verbatim: '1' })} className="text-link underline hover:no-underline">
            {form.wd}
          </a>
        </p>
      )}
      <PromotedResults t={t} promoted={answer.promoted} />
      {hits.length === 0 &&
        (total.value > 0 && form.pn > 0 ? <PastEnd t={t} form={form} /> : <Nothing t={t} form={form} />)}
      {hits.map((hit, index) => (
        <Fragment key={hit.url}>
          {index === firstPartial && (
            <p className="mt-7 flex items-center gap-3 text-muted text-sm after:h-px after:flex-1 after:bg-line">
              {t.partial}
            </p>
          )}
          <Result
            view={view}
            form={searched}
            hit={hit}
            ping={`/click?${new URLSearchParams({ wd: form.wd })}`}
          />
        </Fragment>
      ))}
      <Related t={t} form={form} queries={answer.related} />
      {hits.length > 0 && (
        <Pager t={t} form={form} total={hits.length < form.rn ? form.pn + hits.length : total.value} />
      )}
    </>
  )
}

function SimilarTo({ t, url }: { t: Messages; url: string }): ReactNode {
  const { host, path } = readableAddress(url)
  return (
    <p className="w-full truncate pt-3 text-[15px] text-ink">
      {t.similarTo}
      <span className="text-muted">{host + path}</span>
    </p>
  )
}

function Nothing({ t: { nothing }, form }: { t: Messages; form: SearchForm }): ReactNode {
  const query = <mark>{form.wd || filtersOf(form)}</mark>
  const title = form.similar ? (
    nothing.similar
  ) : (
    <>
      {nothing.title[0]}
      {query}
      {nothing.title[1]}
    </>
  )
  return (
    <Notice title={title}>
      <ul className="list-inside list-disc">
        {filtersOf(form) && form.wd && (
          <li>
            <a href={addressOf(form, NO_TOOLS)}>{nothing.withoutTools}</a>
          </li>
        )}
        {/["“《:：]|\s-/.test(form.wd) && <li>{nothing.operators}</li>}
        {!form.similar && nothing.tips.map((tip) => <li key={tip}>{tip}</li>)}
      </ul>
    </Notice>
  )
}

function PastEnd({ t, form }: { t: Messages; form: SearchForm }): ReactNode {
  return (
    <Notice title={t.pastEnd.title}>
      <a href={addressOf(form)}>{t.pastEnd.first}</a>
    </Notice>
  )
}

function Related({ t, form, queries }: { t: Messages; form: SearchForm; queries: string[] }): ReactNode {
  if (queries.length === 0) return null
  return (
    <section aria-labelledby="related" className="mt-10">
      <h2 id="related" className="mb-3 font-semibold text-[15px]">
        {t.related}
      </h2>
      <div className="grid grid-cols-2 gap-2 text-link text-sm *:truncate *:rounded-lg *:bg-sunken *:px-3 *:py-2.5 *:hover:bg-accent-soft">
        {queries.map((query) => (
          <a key={query} href={addressOf(form, { wd: query, similar: '', verbatim: '' })}>
            {printable(query)}
          </a>
        ))}
      </div>
    </section>
  )
}
