import { randomUUID } from 'node:crypto'
import type { Context } from '../runtime/context.ts'
import type { Credentials } from './logins.ts'
import { digest, newSecret } from './secret.ts'

const LINK_LIFE_MS = 24 * 3600_000

export interface SetupLink {
  /** From the site's root. The secret is in the fragment, which reaches no server's log. */
  path: string
  expiresAt: Date
}

/**
 * A link that sets the password of `email` once, making the account if there is none.
 * Without an email it makes the first admin, and is void as soon as there is one.
 */
export async function createSetupLink({ prisma }: Context, email?: string): Promise<SetupLink> {
  const token = newSecret()
  const expiresAt = new Date(Date.now() + LINK_LIFE_MS)
  await prisma.setupLink.create({ data: { hash: digest(token), email, expiresAt } })
  return { path: `/admin/setup#${new URLSearchParams(email ? { token, email } : { token })}`, expiresAt }
}

/** The address to print at start, for as long as there is no admin. */
export async function firstAdminLink(context: Context, origin: string): Promise<string | undefined> {
  if ((await context.prisma.admin.count()) > 0) return undefined
  return new URL((await createSetupLink(context)).path, origin).href
}

/** Sets the password and ends the account's logins. False when the link is used, expired or another's. */
export async function redeemSetupLink(
  { prisma }: Context,
  token: string,
  { email, password }: Credentials,
): Promise<boolean> {
  const where = { hash: digest(token), expiresAt: { gt: new Date() } }
  if ((await prisma.setupLink.count({ where })) === 0) return false
  const { hashPassword } = await import('better-auth/crypto')
  const hash = await hashPassword(password)

  return prisma.$transaction(async (tx) => {
    await tx.$executeRaw`lock table admins in share row exclusive mode`
    const link = await tx.setupLink.findFirst({ where })
    if (!link || (link.email ? link.email !== email : (await tx.admin.count()) > 0)) return false
    await tx.setupLink.deleteMany({ where: { OR: [{ email }, { email: null }] } })
    const { id } = await tx.admin.upsert({
      where: { email },
      create: { id: randomUUID(), email, name: email },
      update: { adminSessions: { deleteMany: {} }, adminCredentials: { deleteMany: {} } },
    })
    await tx.adminCredential.create({
      data: { id, userId: id, accountId: id, providerId: 'credential', password: hash },
    })
    return true
  })
}
