import { z } from 'zod'

export const promotedSchema = z.object({
  id: z.int(),
  title: z.string(),
  url: z.string(),
  description: z.string(),
})

export const promotionSchema = promotedSchema.extend({
  keywords: z.array(z.string()),
  priority: z.int(),
  startsAt: z.iso.datetime().nullable(),
  endsAt: z.iso.datetime().nullable(),
  views: z.int(),
  clicks: z.int(),
})

/** A promotion as a search answers it. */
export type Promoted = z.infer<typeof promotedSchema>
