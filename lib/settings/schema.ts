import { z } from 'zod'

/** A 256 KB image, in base64, with its prefix. */
const MAX_LOGO_LENGTH = 350_000
const days = z.int().min(1).max(3650)

/** What the operator sets in the console. What a process needs in order to start is in lib/config. */
export const storedSettingsSchema = z.object({
  siteName: z.string().trim().max(60).describe("The portal's name; empty for Lanshan's own"),
  logo: z
    .string()
    .max(MAX_LOGO_LENGTH, 'The logo is larger than 256 KB')
    .regex(
      /^(data:image\/(png|jpeg|webp|gif);base64,[A-Za-z0-9+/]+={0,2})?$/,
      'The logo must be the data: URL of a PNG, JPEG, WebP or GIF image',
    )
    .describe("A data: URL; empty for Lanshan's own"),
  footer: z.string().trim().max(500).describe('Plain text at the foot of every public page'),
  crawlerContact: z
    .string()
    .trim()
    .max(200)
    .regex(/^[!-'*-[\]-~]*$/, 'The contact must be one URL or email address, in ASCII, without brackets')
    .describe("Named in the crawler's user agent"),
  crawlDelayMs: z.int().min(0).max(60_000).describe('The least pause between two requests to a public host'),
  searchLogDays: days.describe('How long searches and clicks are kept'),
  auditLogDays: days.describe('How long the log of changes is kept'),
})

export type StoredSettings = z.infer<typeof storedSettingsSchema>

export const defaultSettings: StoredSettings = {
  siteName: '',
  logo: '',
  footer: '',
  crawlerContact: '',
  crawlDelayMs: 500,
  searchLogDays: 90,
  auditLogDays: 365,
}
