import { createRequire } from 'node:module'
import type nodejieba from 'nodejieba'
import { loadExcerpt } from './jieba-excerpt.ts'

type Jieba = Pick<typeof nodejieba, 'cut' | 'cutAll'>

let loaded: Jieba | undefined

/** nodejieba, loaded on first use: its dictionaries take most of a second and 240 MB in each thread. */
export function jieba(): Jieba {
  loaded ??= loadWhole()
  return loaded
}

function loadWhole(): Jieba {
  const native: typeof nodejieba = createRequire(import.meta.url)('nodejieba')
  native.load()
  return native
}

/** For a process that answers one query and exits: jieba is given only the words of the texts that it cuts. */
export function expectOneQuery(): void {
  let held: { texts: string; native: Jieba } | undefined
  function knowing(text: string): Jieba {
    if (!held?.texts.includes(text)) {
      const texts = `${held?.texts ?? ''} ${text}`
      held = { texts, native: loadExcerpt(texts) }
    }
    return held.native
  }
  loaded ??= {
    cut: (text, guessUnknown) => knowing(text).cut(text, guessUnknown),
    cutAll: (text) => knowing(text).cutAll(text),
  }
}
