import type { Context } from '../runtime/context.ts'
import { newSecret } from './secret.ts'

/** The key that signs login cookies. The first process to ask makes it. */
export async function cookieSecret({ prisma }: Context): Promise<string> {
  await prisma.cookieSecret.createMany({ data: { id: 1, secret: newSecret() }, skipDuplicates: true })
  return (await prisma.cookieSecret.findUniqueOrThrow({ where: { id: 1 } })).secret
}
