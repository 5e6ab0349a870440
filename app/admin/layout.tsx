import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { currentLanguage } from '../preferences.ts'
import { LanguageProvider } from './kit/language.tsx'

export const metadata: Metadata = { robots: 'noindex' }

export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <LanguageProvider language={await currentLanguage()}>
      <div className="min-h-dvh bg-sunken text-sm dark:bg-page">{children}</div>
    </LanguageProvider>
  )
}
