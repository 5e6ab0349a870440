import Head from 'next/head'
import type { ReactNode } from 'react'
import type { PageAnswer } from '../../../lib/portal/portal.ts'
import { addressOf, type SearchForm } from '../../../lib/portal/search-form.ts'
import { Frame, Notice } from '../frame.tsx'
import { HotQueries } from '../hot-queries.tsx'
import type { View } from '../view.ts'
import { Answer } from './answer.tsx'

/** More than a tab or a bookmark shows. */
const MAX_TITLE_LENGTH = 100

export interface Search {
  form: SearchForm
  answer: PageAnswer
}

export function ResultPage({ view, form, answer }: Search & { view: View }): ReactNode {
  const { t } = view
  const title = form.similar ? t.similar : form.wd.slice(0, MAX_TITLE_LENGTH).toWellFormed() || t.results
  const aside = <HotQueries view={view} className="w-72 pt-14 text-sm max-xl:hidden" />
  return (
    <Frame view={view} title={title} form={form} aside={aside}>
      <Head>
        <meta name="robots" content="noindex, nofollow" />
        <link rel="alternate" type="application/rss+xml" title={t.feed} href={addressOf(form, {}, '/feed')} />
      </Head>
      {typeof answer === 'string' ? (
        <Notice title={t[answer].title}>{t[answer].text}</Notice>
      ) : (
        <Answer view={view} form={form} answer={answer} />
      )}
    </Frame>
  )
}
