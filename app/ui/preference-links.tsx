import type { ReactNode } from 'react'
import type { Language } from '../../lib/portal/language.ts'

const LABELS = {
  zh: { other: 'en', otherName: 'English', dark: '深色', light: '浅色' },
  en: { other: 'zh', otherName: '中文', dark: 'Dark', light: 'Light' },
}

/** Plain links, so that both switches work without JavaScript. */
export function PreferenceLinks({ language }: { language: Language }): ReactNode {
  const { other, otherName, dark, light } = LABELS[language]
  return (
    <span className="inline-flex gap-4 whitespace-nowrap text-muted text-sm *:py-1 *:hover:text-accent">
      <a href={`/preferences?language=${other}`} lang={other} rel="nofollow">
        {otherName}
      </a>
      <a href="/preferences?theme=dark" rel="nofollow" className="dark:hidden">
        {dark}
      </a>
      <a href="/preferences?theme=light" rel="nofollow" className="hidden dark:inline">
        {light}
      </a>
    </span>
  )
}
