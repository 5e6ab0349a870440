import { join } from 'node:path'
import { firstAdminLink } from '../../accounts/setup-link.ts'
import { ADMIN_TOKEN_FILE } from '../../api/admin-token.ts'
import { listen } from '../../api/listen.ts'
import type { Context } from '../../runtime/context.ts'
import type { Invocation } from '../invocation.ts'
import type { Output } from '../output.ts'

/** Tells the operator where to go. */
export async function announce(context: Context, url: string, output: Output): Promise<void> {
  const { dataDir, adminToken } = context.config
  const setupUrl = await firstAdminLink(context, url)
  const lines = [
    `Lanshan is running at ${url}`,
    `  Console    ${url}/admin`,
    `  Data       ${dataDir}`,
    `  API token  ${adminToken ? 'LANSHAN_ADMIN_TOKEN' : `in ${join(dataDir, ADMIN_TOKEN_FILE)}`}`,
  ]
  if (setupUrl) lines.push(`  Create the admin account: ${setupUrl}`)
  output.result({ url, dataDir, setupUrl }, lines.join('\n'))
}

export async function run({ context, output }: Invocation): Promise<void> {
  const opened = await context()
  await announce(opened, await listen(opened), output)
}
