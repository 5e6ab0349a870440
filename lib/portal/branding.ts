import { crc32 } from 'node:zlib'
import type { StoredSettings } from '../settings/schema.ts'
import type { Language } from './language.ts'

const OWN_NAME = { zh: '阑珊', en: 'Lanshan' }

export interface Branding {
  name: string
  /** Where the operator's logo is served, if there is one. The address changes with the picture. */
  logo?: string
  footer: string
}

export function brandingOf({ siteName, logo, footer }: StoredSettings, language: Language): Branding {
  return { name: siteName || OWN_NAME[language], logo: logo ? `/logo?v=${crc32(logo)}` : undefined, footer }
}
