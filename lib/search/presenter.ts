import type { StoredDocument } from '../index/document.ts'
import type { Searcher } from '../query/searcher.ts'
import { fold } from '../text/fold.ts'
import type { Candidate } from './candidate.ts'
import { highlightsOf } from './marks.ts'
import type { Needles } from './needles.ts'
import type { Reading } from './reading.ts'
import { openingOf, type Snippet, snippetOf } from './snippet.ts'
import type { Hit } from './types.ts'

const isoDate = (time: unknown): string | undefined =>
  typeof time === 'number' ? new Date(time).toISOString() : undefined

/** A page's text often opens with its title, which the result shows already. */
function afterTitle({ title, text }: StoredDocument): string {
  return text[title.length] === '\n' && text.startsWith(title) ? text.slice(title.length + 1) : text
}

/** Turns the candidates of one query into hits. */
export class Presenter {
  private words?: { typed: string; isIn: (doc: number) => boolean }[]

  constructor(
    private readonly searcher: Searcher,
    private readonly reading: Reading,
    private readonly needles: Needles,
  ) {}

  hit(candidate: Candidate, moreFromSite: boolean): Hit {
    const { page, tier, score, duplicates, parts } = candidate
    const snippet = this.snippet(candidate)
    return {
      url: page.url,
      title: page.title,
      snippet: snippet.text,
      cut: snippet.cut,
      score,
      match: tier === 'full' ? 'full' : 'partial',
      highlights: {
        title: highlightsOf(this.needles.marker(tier).find(page.title)),
        snippet: snippet.highlights,
      },
      missing: tier === 'full' ? [] : this.missing(candidate.doc),
      duplicates,
      moreFromSite,
      snapshot: !page.meta?.noarchive && !page.meta?.nosnippet,
      type: page.type ?? 'html',
      date: isoDate(page.date),
      crawledAt: isoDate(page.meta?.crawledAt),
      lang: page.lang,
      category: page.category,
      explanation: parts,
    }
  }

  private snippet({ doc, page, tier }: Candidate): Snippet {
    if (page.meta?.nosnippet) return openingOf('')
    const description = String(page.meta?.description ?? '')
    const text = afterTitle(page)
    const texts = [text, description, page.comments ?? '', page.aside ?? '']
    const enough = this.needles.coverageOf(doc)
    return snippetOf(texts, this.needles.marker(tier), enough) ?? openingOf(description || text)
  }

  private missing(doc: number): string[] {
    const { plan, wanted } = this.reading
    this.words ??= plan.words.map(({ text, condition }) => {
      const at = fold(wanted).indexOf(text)
      return {
        typed: at < 0 ? text : wanted.slice(at, at + text.length),
        isIn: this.searcher.matcher(condition),
      }
    })
    return [...new Set(this.words.filter(({ isIn }) => !isIn(doc)).map(({ typed }) => typed))]
  }
}
