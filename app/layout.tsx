import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { htmlLanguage } from '../lib/portal/language.ts'
import { currentLanguage, currentTheme } from './preferences.ts'
import './globals.css'

export const metadata: Metadata = { icons: '/icon.svg' }

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const language = await currentLanguage()
  return (
    <html lang={htmlLanguage(language)} data-theme={await currentTheme()}>
      <body className="bg-page text-ink antialiased">{children}</body>
    </html>
  )
}
