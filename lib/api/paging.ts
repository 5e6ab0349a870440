import { z } from 'zod'

export const pageQuery = z.object({
  offset: z.coerce.number().int().min(0).max(1_000_000_000).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
})

/** The path parameter of a route for one item of a list. */
export const idParams = z.object({ id: z.coerce.number().pipe(z.int32()) })

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; total: z.ZodNumber }> {
  return z.object({ items: z.array(item), total: z.number().int() })
}
