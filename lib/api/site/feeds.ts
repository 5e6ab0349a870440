import { linkable } from '../../portal/display.ts'
import { type Markup, markup } from '../../portal/markup.ts'
import { portalService } from '../../portal/portal.ts'
import { addressOf } from '../../portal/search-form.ts'
import type { Context } from '../../runtime/context.ts'
import type { Hit } from '../../search/types.ts'
import type { Api } from '../api.ts'
import { formOf, languageOf, originOf, SITE_ROUTE } from './request.ts'

const OPENSEARCH = 'http://a9.com/-/spec/opensearch/1.1/'
/** OpenSearch's limit. */
const MAX_SHORT_NAME = 16

function itemOf({ url, title, snippet, date }: Hit): Markup {
  const link = linkable(url)
  // Readers take a description for HTML, so the snippet is escaped as that and again as XML.
  return markup`
<item>
<title>${title || url}</title>
${link ? markup`<link>${link}</link>` : ''}
<guid isPermaLink="false">${link ?? encodeURIComponent(url)}</guid>
<description>${markup`${snippet}`.source}</description>
${date ? markup`<pubDate>${new Date(date).toUTCString()}</pubDate>` : ''}
</item>`
}

/** The OpenSearch description, and the suggestions and RSS results that it points to. */
export async function feedRoutes(app: Api, context: Context): Promise<void> {
  const portal = await context.use(portalService)

  app.get('/opensearch.xml', SITE_ROUTE, (request, reply) => {
    const origin = originOf(request)
    const { name, logo = '/icon.svg' } = portal.branding(languageOf(request))
    const description = markup`<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="${OPENSEARCH}">
<ShortName>${name.slice(0, MAX_SHORT_NAME)}</ShortName>
<Description>${name}</Description>
<InputEncoding>UTF-8</InputEncoding>
<Image width="16" height="16">${origin + logo}</Image>
<Url type="text/html" method="get" template="${origin}/s?wd={searchTerms}"/>
<Url type="application/x-suggestions+json" method="get" template="${origin}/autocompleter?q={searchTerms}"/>
<Url type="application/rss+xml" indexOffset="0" template="${origin}/feed?wd={searchTerms}&amp;pn={startIndex?}&amp;rn={count?}"/>
</OpenSearchDescription>`
    return reply.type('application/opensearchdescription+xml; charset=utf-8').send(description.source)
  })

  app.get('/autocompleter', SITE_ROUTE, async (request, reply) => {
    const { wd } = formOf(request)
    const suggestions = await portal.suggest(wd)
    return reply.type('application/x-suggestions+json; charset=utf-8').send(JSON.stringify([wd, suggestions]))
  })

  app.get('/feed', SITE_ROUTE, async (request, reply) => {
    const form = formOf(request)
    // A reader polls, and is no visitor.
    const { hits, total } = await portal.searchForm(form)
    const title = `${form.wd} - ${portal.branding(languageOf(request)).name}`
    const feed = markup`<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:opensearch="${OPENSEARCH}">
<channel>
<title>${title}</title>
<link>${originOf(request) + addressOf(form)}</link>
<description>${markup`${title}`.source}</description>
<opensearch:totalResults>${total.value}</opensearch:totalResults>
<opensearch:startIndex>${form.pn}</opensearch:startIndex>
<opensearch:itemsPerPage>${form.rn}</opensearch:itemsPerPage>${hits.map(itemOf)}
</channel>
</rss>`
    return reply.type('application/rss+xml; charset=utf-8').send(feed.source)
  })
}
