import { createRequire } from 'node:module'
import type nodejieba from 'nodejieba'

let loaded: typeof nodejieba | undefined

/** nodejieba, loaded on first use: its dictionaries take most of a second and 240 MB in each thread. */
export function jieba(): typeof nodejieba {
  if (!loaded) {
    loaded = createRequire(import.meta.url)('nodejieba') as typeof nodejieba
    loaded.load()
  }
  return loaded
}
