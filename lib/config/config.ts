import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { parse } from 'dotenv'
import { z } from 'zod'

export type Environment = Record<string, string | undefined>

/** Options that only Prisma's own engine knows, which addresses copied from other projects carry. */
const PRISMA_OPTION = /(?<=[?&])(schema=public|(connection_limit|pool_timeout)=\d+)(&|$)/g

function address(protocol: RegExp, example: string): z.ZodType<string> {
  // Part of such a password would be taken for the host, and be looked up and printed.
  const encoded = (text: string): boolean => !/\/\/[^/?#]*[/?#].*@/.test(text)
  return z
    .string()
    .refine(encoded, 'must be written with %2F, %3F and %23 for / ? and # in its password')
    .pipe(z.url({ protocol, error: `must be an address such as ${example}` }))
}

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error })
}

function oneOf<const T extends string>(...values: T[]): z.ZodType<T> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, { error: `must be one of ${values.join(', ')}` }))
}

function isProxyList(list: string): boolean {
  const named = z.enum(['loopback', 'linklocal', 'uniquelocal'])
  const proxy = z.union([named, z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()])
  return list.split(',').every((each) => proxy.safeParse(each.trim()).success)
}

const schema = z
  .object({
    LANSHAN_DATA: z.string().default('lanshan-data'),
    PORT: wholeNumber(0, 65535).default(3000),
    HOST: z.string().default('127.0.0.1'),
    LANSHAN_ADMIN_TOKEN: z
      .string()
      .regex(/^[!-~]+$/, 'must be ASCII letters, digits or punctuation, without spaces')
      .optional(),
    DATABASE_URL: address(/^postgres(ql)?$/, 'postgres://user:password@host:5432/lanshan').optional(),
    REDIS_URL: address(/^rediss?$/, 'redis://host:6379').optional(),
    LANSHAN_SEGMENTS_URL: address(/^s3$/, 's3://bucket/prefix').optional(),
    LANSHAN_POSTGRES_BIN: z.string().optional(),
    LANSHAN_WEB_PROCESSES: wholeNumber(1, 256).optional(),
    LANSHAN_TRUST_PROXY: z
      .string()
      .refine(isProxyList, 'must be addresses or ranges such as 10.0.0.0/8, separated by commas')
      .default('loopback'),
    LANSHAN_RATE_LIMIT: wholeNumber(0, 1_000_000).default(300),
    LANSHAN_FETCH_TIMEOUT: wholeNumber(1, 600).default(30),
    LANSHAN_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').optional(),
    LANSHAN_PAGES: oneOf('built', 'dev', 'off').default('built'),
    LANSHAN_NEXT_DIR: z.string().default('.next'),
  })
  .transform((env) => ({
    dataDir: resolve(env.LANSHAN_DATA.replace(/^~(?=\/)/, homedir)),
    port: env.PORT,
    host: env.HOST,
    adminToken: env.LANSHAN_ADMIN_TOKEN,
    databaseUrl: env.DATABASE_URL?.replace(PRISMA_OPTION, ''),
    redisUrl: env.REDIS_URL,
    segmentsUrl: env.LANSHAN_SEGMENTS_URL,
    postgresBin: env.LANSHAN_POSTGRES_BIN,
    webProcesses: env.LANSHAN_WEB_PROCESSES,
    trustProxy: env.LANSHAN_TRUST_PROXY,
    rateLimit: env.LANSHAN_RATE_LIMIT,
    fetchTimeoutMs: env.LANSHAN_FETCH_TIMEOUT * 1000,
    logLevel: env.LANSHAN_LOG_LEVEL,
    pages: env.LANSHAN_PAGES,
    nextDir: env.LANSHAN_NEXT_DIR,
  }))

export type Config = z.output<typeof schema>

/** An empty value counts as unset. Errors never quote a value, which may hold a password. */
export function parseConfig(env: Environment): Config {
  const given = Object.entries(env)
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value)
  const result = schema.safeParse(Object.fromEntries(given))
  if (result.success) return result.data
  const [{ path, message }] = result.error.issues
  throw new Error(`The setting ${String(path[0])} ${message}.`)
}

/**
 * Reads the environment, and `.env` for what it leaves unset. The file's values are copied into
 * the environment, where child processes and the AWS client look for them.
 */
export function loadConfig(file = '.env'): Config {
  if (existsSync(file)) {
    const bytes = readFileSync(file)
    if (!isUtf8(bytes) || bytes.includes(0)) throw new Error(`${file} is not UTF-8 text: save it as UTF-8.`)
    for (const [name, value] of Object.entries(parse(bytes))) process.env[name] ??= value
  }
  return parseConfig(process.env)
}
