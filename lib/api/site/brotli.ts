import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress } from 'node:zlib'
import { packageRoot } from '../../config/package-root.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'

const SCRIPT = /^\/_next\/(static\/chunks\/[\w~-][\w.~-]*\.js)$/

/**
 * Next only gzips, and brotli makes its scripts a seventh smaller. Each is compressed once, off this
 * thread; a script's name changes with its content. Whatever is not found is left to Next.
 */
export function serveBrotli(app: Api, { config }: Context): void {
  if (config.pages !== 'built') return
  const compressed = new Map<string, Promise<Buffer>>()

  app.addHook('onRequest', async (request, reply) => {
    const file = SCRIPT.exec(request.url)?.[1]
    if (!file || !/\bbr\b(?!;q=0(?!\.))/.test(request.headers['accept-encoding'] ?? '')) return undefined
    const script =
      compressed.get(file) ??
      readFile(join(packageRoot, config.nextDir, file)).then(promisify(brotliCompress))
    compressed.set(file, script)
    const body = await script.catch(() => void compressed.delete(file))
    if (!body) return undefined
    return reply
      .type('text/javascript; charset=utf-8')
      .headers({
        'content-encoding': 'br',
        vary: 'accept-encoding',
        'cache-control': 'public, max-age=31536000, immutable',
      })
      .send(body)
  })
}
