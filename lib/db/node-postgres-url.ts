/**
 * The address for node-postgres, which Prisma and the queues use. Left alone it reads every
 * `sslmode` as `verify-full`, where psql and our other client mean by `require` only encryption.
 */
export function nodePostgresUrl(databaseUrl: string): string {
  const url = new URL(databaseUrl)
  const mode = url.searchParams.get('sslmode')
  if (!mode) return databaseUrl
  // It cannot fall back to a plain connection, which these two modes permit.
  if (mode === 'prefer' || mode === 'allow') url.searchParams.set('sslmode', 'disable')
  url.search = `${url.search.replaceAll('+', '%20')}&uselibpqcompat=true`
  return url.href
}
