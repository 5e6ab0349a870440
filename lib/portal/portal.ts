import { liveIndex } from '../pipeline/live-searcher.ts'
import { QueryLimitError } from '../query/parse.ts'
import type { Context } from '../runtime/context.ts'
import { liveSearch } from '../runtime/live-search.ts'
import type { PopularQuery, SearchAnswer, SearchRequest, SearchService } from '../search/types.ts'
import { liveSettings } from '../settings/live.ts'
import { type Branding, brandingOf } from './branding.ts'
import { type Curation, liveCuration } from './curation.ts'
import type { Language } from './language.ts'
import { livePopular } from './popular.ts'
import type { Promoted } from './promotion-schema.ts'
import { filteredSearch, type SearchForm } from './search-form.ts'
import { searchLog } from './search-log.ts'
import { isShowable } from './showable.ts'

const HOT_COUNT = 10

export interface PortalAnswer extends SearchAnswer {
  promoted: Promoted[]
}

export type PageAnswer = PortalAnswer | 'tooLong' | 'unavailable'

/** The search service as the public meets it: with promotions, blocked terms, branding and the log. */
export interface Portal extends Pick<SearchService, 'suggest' | 'snapshot'> {
  /** A search through the API, by a visitor from `network`. */
  search(request: SearchRequest, network: string): Promise<PortalAnswer>
  /** A search in another's format. Without a `network` it is not logged. */
  searchForm(form: SearchForm, network?: string): Promise<SearchAnswer>
  /** A search on the result page, which names a failure instead of throwing it. */
  searchPage(form: SearchForm, network: string): Promise<PageAnswer>
  hotQueries(): string[]
  categories(): string[]
  branding(language: Language): Branding
  documents(): number
  hasSeeds(): Promise<boolean>
}

export async function portalService(context: Context): Promise<Portal> {
  const [service, index, settings, curation, popular, log] = await Promise.all([
    context.use(liveSearch),
    context.use(liveIndex),
    context.use(liveSettings),
    context.use(liveCuration),
    context.use(livePopular),
    context.use(searchLog),
  ])
  let shown: { popular: PopularQuery[]; curation: Curation; hot: string[] } | undefined

  /** Hands the popular queries to the suggester, and picks the hot ones, when they or the blocks change. */
  function refreshPopular(): string[] {
    if (shown?.popular !== popular.current || shown.curation !== curation.current) {
      const hot: string[] = []
      for (const { query } of popular.current) {
        if (!curation.current.isBlocked(query) && hot.push(query) === HOT_COUNT) break
      }
      service.setPopular(popular.current, curation.current.blockedTerms)
      shown = { popular: popular.current, curation: curation.current, hot }
    }
    return shown.hot
  }

  function publish(
    request: SearchRequest,
    answer: SearchAnswer,
    network?: string,
    onPage = false,
  ): PortalAnswer {
    const { promotions, isBlocked } = curation.current
    const isFirstPage = !request.offset && !request.similar && request.query.trim() !== ''
    const promoted = isFirstPage ? promotions.match(answer.correction ?? request.query) : []
    // Only an operator at the console asks for explanations.
    if (isFirstPage && network !== undefined && !request.explain) {
      const { total, tookMs } = answer
      log.search(request.query, network, { onPage, hits: total.value, showable: isShowable(answer), tookMs })
      for (const { id } of promoted) log.promotion(id, 'views')
    }
    return { ...answer, related: answer.related.filter((query) => !isBlocked(query)), promoted }
  }

  async function searchForm(form: SearchForm, network?: string, onPage = false): Promise<PortalAnswer> {
    const answer = await filteredSearch(service, form)
    return publish({ query: form.wd, offset: form.pn, similar: form.similar }, answer, network, onPage)
  }

  return {
    searchForm,
    search: async (request, network) => publish(request, await service.search(request), network),

    async searchPage(form, network) {
      try {
        return await searchForm(form, network, true)
      } catch (error) {
        if (error instanceof QueryLimitError) return 'tooLong'
        context.log.error({ err: error }, 'A search failed')
        return 'unavailable'
      }
    },

    async suggest(typed, limit) {
      refreshPopular()
      return (await service.suggest(typed, limit)).filter((query) => !curation.current.isBlocked(query))
    },

    hotQueries: refreshPopular,
    snapshot: (url, query) => service.snapshot(url, query),
    categories: () => curation.current.categories,
    branding: (language) => brandingOf(settings.current, language),
    documents: () => index.searcher.size,
    hasSeeds: () =>
      context.sql`select from seeds limit 1`.then(
        (rows) => rows.length > 0,
        () => false,
      ),
  }
}
