import { webServices } from '../../lib/api/handover.ts'
import type { Branding } from '../../lib/portal/branding.ts'
import type { Language } from '../../lib/portal/language.ts'
import type { Portal } from '../../lib/portal/portal.ts'
import { currentLanguage } from '../preferences.ts'
import { MESSAGES, type Messages } from './messages.ts'

/** What every public page is drawn from. */
export interface View {
  language: Language
  t: Messages
  branding: Branding
  portal: Portal
}

export async function currentView(): Promise<View> {
  const language = await currentLanguage()
  const { portal } = webServices()
  return { language, t: MESSAGES[language], branding: portal.branding(language), portal }
}
