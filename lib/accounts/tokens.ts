import type { ApiToken } from '../db/generated/client.ts'
import type { Context } from '../runtime/context.ts'
import { digest, newSecret } from './secret.ts'

/** Lets people and secret scanners tell what a leaked token opens. */
const PREFIX = 'lanshan_'
/** The last use is recorded no finer than this, so that a busy client does not write on every call. */
const USE_PRECISION_MS = 60_000

/** The only time that the token itself is known: just its hash is stored. */
export async function createToken(
  { prisma }: Context,
  name: string,
  createdBy: string,
): Promise<ApiToken & { token: string }> {
  const token = PREFIX + newSecret()
  return { ...(await prisma.apiToken.create({ data: { name, createdBy, hash: digest(token) } })), token }
}

export async function findToken({ prisma }: Context, token: string): Promise<ApiToken | null> {
  if (!token.startsWith(PREFIX)) return null
  const found = await prisma.apiToken.findUnique({ where: { hash: digest(token) } })
  if (found && Date.now() - (found.lastUsedAt?.getTime() ?? 0) > USE_PRECISION_MS) {
    await prisma.apiToken.updateMany({ where: { id: found.id }, data: { lastUsedAt: new Date() } })
  }
  return found
}
