import { emailSchema } from '../../accounts/admins.ts'
import { createSetupLink } from '../../accounts/setup-link.ts'
import { originOf } from '../../config/origin.ts'
import type { Invocation } from '../invocation.ts'

export async function run({ args, context, output }: Invocation): Promise<void> {
  const { data: email } = emailSchema.safeParse(args[0])
  if (!email) throw new Error(`"${args[0]}" is not an email address.`)
  const opened = await context()
  const exists = (await opened.prisma.admin.count({ where: { email } })) > 0
  const { path, expiresAt } = await createSetupLink(opened, email)
  const url = originOf(opened.config) + path
  const purpose = exists ? `choose a new password for ${email}` : `make ${email} an admin`
  output.result({ url, expiresAt }, `To ${purpose}, open this link within 24 hours. It works once.\n${url}`)
}
