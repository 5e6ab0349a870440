import Head from 'next/head'
import type { ReactNode } from 'react'
import { addressOf, type SearchForm } from '../../lib/portal/search-form.ts'
import { Logo } from '../ui/logo.tsx'
import { PreferenceLinks } from '../ui/preference-links.tsx'
import { SearchBox } from './search-box.tsx'
import type { View } from './view.ts'

export function Title({ view, title }: { view: View; title?: string }): ReactNode {
  const { name } = view.branding
  return (
    <Head>
      <title>{title ? `${title} - ${name}` : name}</title>
      <link rel="search" type="application/opensearchdescription+xml" href="/opensearch.xml" title={name} />
    </Head>
  )
}

interface FrameProps {
  view: View
  title: string
  form?: SearchForm
  /** For a page that is itself a search form. */
  withoutBox?: boolean
  /** Stands to the right, where the screen has room. */
  aside?: ReactNode
  children: ReactNode
}

/** Every page but the home page. On a wide screen the box and the results share one left edge. */
export function Frame({ view, title, form, withoutBox, aside, children }: FrameProps): ReactNode {
  const { t, branding, language } = view
  return (
    <div className="flex min-h-dvh flex-col">
      <Title view={view} title={title} />
      <header className="top-0 z-30 flex flex-wrap items-center gap-y-3 border-line border-b bg-page px-4 py-3 lg:sticky lg:h-18 lg:flex-nowrap lg:px-6">
        <a href="/" title={t.home} className="flex min-w-0 flex-1 pr-3 lg:w-42 lg:flex-none">
          <Logo name={branding.name} image={branding.logo} className={nameSize(branding.name)} />
        </a>
        {!withoutBox && (
          <div className="order-last w-full lg:order-none lg:w-160">
            <SearchBox t={t} form={form} />
          </div>
        )}
        <div className="ml-auto pl-4">
          <PreferenceLinks language={language} />
        </div>
      </header>
      <main className="flex flex-1 gap-20 px-4 pb-14 lg:pl-48">
        <div className="min-w-0 max-w-160 flex-1">
          <h1 className="sr-only">{title}</h1>
          {children}
        </div>
        {aside}
      </main>
      <Footer view={view} form={form} className="bg-sunken lg:pl-48" />
    </div>
  )
}

/** The header has room for five Chinese characters, or twice as many letters, in large type. */
function nameSize(name: string): string {
  return name.length + (name.match(/\p{sc=Han}/gu)?.length ?? 0) > 10 ? 'text-[15px]' : 'text-[22px]'
}

export function Footer({
  view,
  form,
  className,
}: {
  view: View
  form?: SearchForm
  className: string
}): ReactNode {
  const { t, branding } = view
  return (
    <footer
      className={`flex flex-wrap items-baseline gap-x-6 px-4 py-3 text-[13px] text-muted *:py-1 [&>a:hover]:text-accent ${className}`}
    >
      <a href={form ? addressOf(form, { similar: '', verbatim: '' }, '/advanced') : '/advanced'}>
        {t.advanced}
      </a>
      {form?.wd && (
        <a href={addressOf(form, {}, '/feed')} title={t.feed}>
          RSS
        </a>
      )}
      <a href="/admin">{t.console}</a>
      {branding.footer && <p className="wrap-anywhere whitespace-pre-line">{branding.footer}</p>}
    </footer>
  )
}

/** Stands where results would. */
export function Notice({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="pt-10 text-muted text-sm/7 [&_a:hover]:no-underline [&_a]:text-link [&_a]:underline">
      <h2 className="wrap-anywhere mb-3 line-clamp-4 text-ink text-lg">{title}</h2>
      {children}
    </section>
  )
}
