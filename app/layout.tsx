import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { htmlLanguage } from '../lib/portal/language.ts'
import { currentPreferences } from './preferences.ts'
import './globals.css'

export const metadata: Metadata = { icons: '/icon.svg' }

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { language, theme } = await currentPreferences()
  return (
    <html lang={htmlLanguage(language)} data-theme={theme}>
      <body className="bg-page text-ink antialiased">{children}</body>
    </html>
  )
}
