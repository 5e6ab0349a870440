import type { ReactNode } from 'react'
import { Logo } from '../ui/logo.tsx'
import { PreferenceLinks } from '../ui/preference-links.tsx'
import { Footer, Title } from './frame.tsx'
import { HotQueries } from './hot-queries.tsx'
import type { Messages } from './messages.ts'
import { SearchBox } from './search-box.tsx'
import type { View } from './view.ts'

export interface Holdings {
  documents: number
  hasSeeds: boolean
}

export function Home({ view, documents, hasSeeds }: Holdings & { view: View }): ReactNode {
  const { t, branding, language } = view
  return (
    <div className="flex min-h-dvh flex-col">
      <Title view={view} />
      <header className="flex justify-end px-4 py-3 lg:px-6 lg:py-6">
        <PreferenceLinks language={language} />
      </header>
      <main className="mx-auto box-content flex w-[calc(100%-2rem)] max-w-160 flex-1 flex-col items-center pt-[9vh] pb-12 sm:pt-[13vh]">
        <h1 className="mb-9 flex max-w-full">
          <Logo
            name={branding.name}
            image={branding.logo}
            className={branding.name.length > 8 ? 'text-2xl sm:text-4xl' : 'text-4xl sm:text-5xl'}
          />
        </h1>
        <SearchBox t={t} large />
        {documents > 0 ? (
          <>
            <p className="mt-4 text-[13px] text-muted">{t.searchable(documents)}</p>
            <HotQueries view={view} className="mt-10 w-full px-1" />
          </>
        ) : (
          <NothingYet t={t} hasSeeds={hasSeeds} />
        )}
      </main>
      <Footer view={view} className="justify-center text-center" />
    </div>
  )
}

function NothingYet({ t, hasSeeds }: { t: Messages; hasSeeds: boolean }): ReactNode {
  return (
    <section className="mt-10 w-full rounded-2xl bg-sunken p-6 text-muted text-sm/6">
      <h2 className="mb-1.5 font-semibold text-base text-ink">
        {hasSeeds ? t.crawling.title : t.firstSite.title}
      </h2>
      <p>{hasSeeds ? t.crawling.text : t.firstSite.inConsole}</p>
      <a
        href="/admin"
        className="mt-4 inline-block rounded-lg bg-accent px-4 py-2 font-medium text-on-accent hover:bg-accent-strong"
      >
        {t.firstSite.open}
      </a>
      {!hasSeeds && (
        <>
          <p className="mt-6">{t.firstSite.inTerminal}</p>
          <code className="mt-2 block rounded-lg border border-line bg-surface px-3 py-2 text-[13px] text-ink">
            npm start -- https://example.org/
          </code>
        </>
      )}
    </section>
  )
}
