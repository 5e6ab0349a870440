import { PrismaPg } from '@prisma/adapter-pg'
import { PrismaClient } from './generated/client.ts'
import { nodePostgresUrl } from './node-postgres-url.ts'
import { APPLICATION_NAME, CONNECT_TIMEOUT_SECONDS, IDLE_TIMEOUT_SECONDS } from './sql.ts'

export function connectPrisma(url: string): PrismaClient {
  const adapter = new PrismaPg({
    connectionString: nodePostgresUrl(url),
    max: 6,
    connectionTimeoutMillis: CONNECT_TIMEOUT_SECONDS * 1000,
    idleTimeoutMillis: IDLE_TIMEOUT_SECONDS * 1000,
    application_name: APPLICATION_NAME,
    // Prisma writes times without an offset, so they are right only in a UTC session.
    options: '-c TimeZone=UTC',
  })
  return new PrismaClient({ adapter, errorFormat: 'minimal' })
}
