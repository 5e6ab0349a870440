import { defineConfig } from 'prisma/config'

// `prisma generate` downloads a schema engine that it never runs, unless it is told where one is.
// Migrations are plain SQL (lib/db/migrate.ts), so `prisma migrate` is never used.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath

export default defineConfig({ schema: 'prisma/schema' })
