import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { NETWORK_HEADER } from '../../../lib/portal/headers.ts'
import { addressOf, filtersOf, type Parameters, readForm } from '../../../lib/portal/search-form.ts'
import { Frame, Notice } from '../frame.tsx'
import { currentView } from '../view.ts'
import { PageEvents } from './page-events.tsx'
import { Results } from './results.tsx'

/** More than a tab or a bookmark shows. */
const MAX_TITLE_LENGTH = 100

export default async function ResultPage(props: { searchParams: Promise<Parameters> }): Promise<ReactNode> {
  const form = readForm(await props.searchParams)
  if (!form.wd && !form.similar && !filtersOf(form)) redirect('/')
  const view = await currentView()
  const { t, portal } = view
  const answer = await portal.searchPage(form, (await headers()).get(NETWORK_HEADER) ?? '')
  const title = form.similar ? t.similar : form.wd.slice(0, MAX_TITLE_LENGTH).toWellFormed() || t.results
  return (
    <Frame view={view} title={title} form={form}>
      <meta name="robots" content="noindex, nofollow" />
      {typeof answer === 'string' ? (
        <Notice title={t[answer].title}>{t[answer].text}</Notice>
      ) : (
        <>
          <link
            rel="alternate"
            type="application/rss+xml"
            title={t.feed}
            href={addressOf(form, {}, '/feed')}
          />
          <Results view={view} form={form} answer={answer} />
        </>
      )}
      <PageEvents />
    </Frame>
  )
}
