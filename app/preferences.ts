import { cookies, headers } from 'next/headers'
import {
  chooseLanguage,
  LANGUAGE_COOKIE,
  type Language,
  THEME_COOKIE,
  THEMES,
  type Theme,
} from '../lib/portal/language.ts'

export async function currentLanguage(): Promise<Language> {
  return chooseLanguage(
    (await cookies()).get(LANGUAGE_COOKIE)?.value,
    (await headers()).get('accept-language'),
  )
}

/** Undefined while the visitor follows the system's theme. */
export async function currentTheme(): Promise<Theme | undefined> {
  const chosen = (await cookies()).get(THEME_COOKIE)?.value
  return THEMES.find((theme) => theme === chosen)
}
