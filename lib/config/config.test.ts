import { writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../../test/harness/folder.ts'
import { loadConfig, parseConfig } from './config.ts'

test('with nothing set, Lanshan listens on loopback and keeps its data beside it', () => {
  expect(parseConfig({ PORT: '', DATABASE_URL: ' ' })).toMatchObject({
    host: '127.0.0.1',
    port: 3000,
    dataDir: resolve('lanshan-data'),
    databaseUrl: undefined,
  })
})

test.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://root:hunter2@db/x'],
  ['DATABASE_URL', 'postgres://me:p@ss/word@db/x'],
  ['REDIS_URL', 'cache:6379'],
  ['LANSHAN_SEGMENTS_URL', 'https://bucket/x'],
  ['LANSHAN_ADMIN_TOKEN', '我的 口令'],
  ['LANSHAN_LOG_LEVEL', 'loud'],
  ['LANSHAN_TRUST_PROXY', 'true'],
])('a bad %s is named, and its value %s is not repeated', (name, value) => {
  expect(() => parseConfig({ [name]: value })).toThrow(`The setting ${name} must be`)
  expect(() => parseConfig({ [name]: value })).not.toThrow(value)
})

test("Prisma's own options are dropped from DATABASE_URL, and the others kept", () => {
  const DATABASE_URL = 'postgresql://me:p@ss@db/x?schema=public&connection_limit=5&sslmode=require'
  expect(parseConfig({ DATABASE_URL }).databaseUrl).toBe('postgresql://me:p@ss@db/x?sslmode=require')
})

test('a data folder under ~ is in the home folder, although no shell has read it', () => {
  expect(parseConfig({ LANSHAN_DATA: '~/search' }).dataDir).toBe(join(homedir(), 'search'))
})

function envFile(content: string | Buffer) {
  const path = join(tempFolder(), '.env')
  writeFileSync(path, content)
  for (const name of ['PORT', 'HOST', 'LANSHAN_DATA']) vi.stubEnv(name, undefined)
  onTestFinished(() => void vi.unstubAllEnvs())
  return path
}

test.each([
  ['plainly', 'PORT=4000\nLANSHAN_DATA=/srv/阑珊 data\n'],
  ['by Notepad', '\ufeffPORT=4000\r\n\r\nLANSHAN_DATA=/srv/阑珊 data'],
  ['for a shell', '# Lanshan\nexport PORT=4000 # web\nexport LANSHAN_DATA="/srv/阑珊 data"\n'],
  ['with spaces', '  PORT = 4000\n \n  LANSHAN_DATA = /srv/阑珊 data  \n'],
  ['under a title', 'My settings\n\nPORT=4000\nLANSHAN_DATA=/srv/阑珊 data\n'],
])('a .env written %s is read', (_, content) => {
  expect(loadConfig(envFile(content))).toMatchObject({ port: 4000, dataDir: '/srv/阑珊 data' })
})

test('the environment wins over .env', () => {
  const file = envFile('PORT=4000\nHOST=0.0.0.0')
  vi.stubEnv('PORT', '5000')
  expect(loadConfig(file)).toMatchObject({ port: 5000, host: '0.0.0.0' })
})

test.each([
  ['UTF-16', Buffer.from('\ufeffPORT=4000', 'utf16le')],
  ['GBK', Buffer.from('LANSHAN_DATA=/srv/\xc0\xbb\xc9\xba', 'latin1')],
])('a .env in %s is refused', (_, content) => {
  expect(() => loadConfig(envFile(content))).toThrow('save it as UTF-8')
})
