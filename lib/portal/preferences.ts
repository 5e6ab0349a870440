import { parse } from 'cookie'
import {
  chooseLanguage,
  LANGUAGE_COOKIE,
  type Language,
  THEME_COOKIE,
  THEMES,
  type Theme,
} from './language.ts'

export interface Preferences {
  language: Language
  /** Undefined while the visitor follows the system's theme. */
  theme?: Theme
}

export function preferencesOf(headers: { cookie?: string; 'accept-language'?: string }): Preferences {
  const cookies = parse(headers.cookie ?? '')
  return {
    language: chooseLanguage(cookies[LANGUAGE_COOKIE], headers['accept-language']),
    theme: THEMES.find((theme) => theme === cookies[THEME_COOKIE]),
  }
}
