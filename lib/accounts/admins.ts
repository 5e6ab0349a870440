import { z } from 'zod'
import type { Context } from '../runtime/context.ts'

/** An admin's name. Nothing is ever sent to it. */
export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .check(z.email('This is not an email address'))

/** Removes an admin with every way in that was theirs: logins, open links and the tokens they made. */
export function removeAdmin({ prisma }: Context, id: string): Promise<'removed' | 'unknown' | 'last'> {
  return prisma.$transaction(async (tx) => {
    await tx.$executeRaw`lock table admins in share row exclusive mode`
    const admin = await tx.admin.findUnique({ where: { id } })
    if (!admin) return 'unknown'
    if ((await tx.admin.count()) === 1) return 'last'
    await tx.admin.delete({ where: { id } })
    await tx.apiToken.deleteMany({ where: { createdBy: admin.email } })
    // A link does not say who asked for it, and they may have kept one for any address.
    await tx.setupLink.deleteMany()
    return 'removed'
  })
}
