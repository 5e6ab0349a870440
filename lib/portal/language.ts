export const LANGUAGES = ['zh', 'en'] as const
export type Language = (typeof LANGUAGES)[number]

export const THEMES = ['light', 'dark'] as const
export type Theme = (typeof THEMES)[number]

export const LANGUAGE_COOKIE = 'lanshan-language'
export const THEME_COOKIE = 'lanshan-theme'

/** The visitor's own choice, else the best of ours in the browser's `Accept-Language`, else English. */
export function chooseLanguage(chosen: string | undefined, acceptLanguage: string | null = ''): Language {
  const accepted = (acceptLanguage ?? '')
    .toLowerCase()
    .split(',')
    .map((range) => ({ tag: range.trim().split(/[-;\s]/)[0], weight: Number(range.split('q=')[1] ?? 1) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
  return [chosen, ...accepted.map(({ tag }) => tag)].find(isLanguage) ?? 'en'
}

/** The value of `<html lang>`, which also picks simplified forms for Han characters. */
export function htmlLanguage(language: Language): string {
  return language === 'zh' ? 'zh-CN' : 'en'
}

function isLanguage(tag: string | undefined): tag is Language {
  return LANGUAGES.includes(tag as Language)
}
