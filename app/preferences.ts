import { headers } from 'next/headers'
import type { Language } from '../lib/portal/language.ts'
import { type Preferences, preferencesOf } from '../lib/portal/preferences.ts'

export async function currentPreferences(): Promise<Preferences> {
  return preferencesOf(Object.fromEntries(await headers()))
}

export async function currentLanguage(): Promise<Language> {
  return (await currentPreferences()).language
}
