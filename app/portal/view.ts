import type { Branding } from '../../lib/portal/branding.ts'
import type { Language, Theme } from '../../lib/portal/language.ts'
import type { Messages } from './messages.ts'

/** What every public page is drawn from. */
export interface View {
  language: Language
  /** Undefined while the visitor follows the system's theme. */
  theme?: Theme
  t: Messages
  branding: Branding
  categories: string[]
  hotQueries: string[]
}
