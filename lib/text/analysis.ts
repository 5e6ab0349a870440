import { type Entity, findEntities } from './entities.ts'
import { extractKeywords } from './keywords.ts'
import { type TaggedWord, tagWords } from './parts-of-speech.ts'
import { type SegmentOptions, segment } from './segmenters.ts'
import type { TaggedLexicon } from './tagged-lexicon.ts'

export interface Analysis {
  words: TaggedWord[]
  entities: Entity[]
  keywords: string[]
}

/** `method` decides the words. Entities always rest on the default cut, since some methods overlap. */
export function analyze(text: string, options: SegmentOptions & { lexicon?: TaggedLexicon } = {}): Analysis {
  const { method = 'jieba', lexicon } = options
  const usual = tagWords(text, segment(text, { lexicon }), lexicon?.tags)
  return {
    words: method === 'jieba' ? usual : tagWords(text, segment(text, options), lexicon?.tags),
    entities: findEntities(text, usual),
    keywords: extractKeywords({ title: '', text }),
  }
}
