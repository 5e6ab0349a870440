'use client'

import { createContext, type ReactNode, use } from 'react'
import type { Language } from '../../../lib/portal/language.ts'

const LanguageContext = createContext<Language>('en')

export function LanguageProvider({
  language,
  children,
}: {
  language: Language
  children: ReactNode
}): ReactNode {
  return <LanguageContext value={language}>{children}</LanguageContext>
}

export function useLanguage(): Language {
  return use(LanguageContext)
}

/** A phrase in English, then in Chinese. */
export type Phrase = readonly [english: string, chinese: string]

/** Each phrase stands where it is shown, in both languages, so neither can be forgotten. */
export function useTranslate(): (...phrase: Phrase) => string {
  const language = useLanguage()
  return (english, chinese) => (language === 'zh' ? chinese : english)
}
