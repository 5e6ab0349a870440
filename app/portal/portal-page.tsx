import type { NextPage } from 'next'
import type { ComponentType } from 'react'
import { webServices } from '../../lib/api/handover.ts'
import { NETWORK_HEADER } from '../../lib/portal/headers.ts'
import type { Portal } from '../../lib/portal/portal.ts'
import { type Preferences, preferencesOf } from '../../lib/portal/preferences.ts'
import type { Parameters } from '../../lib/portal/search-form.ts'
import { MESSAGES } from './messages.ts'
import type { View } from './view.ts'

interface PageRequest {
  portal: Portal
  parameters: Parameters
  /** Where the visitor is, for the search log. */
  network: string
}

export interface PageProps<Data = unknown> {
  view: Omit<View, 't'>
  data: Data
}

interface PageOptions<Data> {
  /** What the page shows beside the view, or an address to go to instead. */
  load(request: PageRequest): Promise<Data | { redirect: string }>
  status?: number
}

/**
 * A public page: HTML made on the server, with no React in the browser. Only Next's pages router
 * can leave React out, and React with the app router is 138 KB gzipped before any code of ours.
 */
export function portalPage<Data extends object>(
  Body: ComponentType<Data & { view: View }>,
  { load, status = 200 }: PageOptions<Data>,
): NextPage<PageProps<Data>> {
  const Page: NextPage<PageProps<Data>> = ({ view, data }) => (
    <Body {...data} view={{ ...view, t: MESSAGES[view.language] }} />
  )
  // `getServerSideProps` would also answer at a second address, /_next/data, outside the rate limit.
  Page.getInitialProps = async ({ req, res, query }) => {
    const { portal } = webServices()
    const headers = req?.headers ?? {}
    const data = await load({ portal, parameters: query, network: String(headers[NETWORK_HEADER]) })
    if ('redirect' in data) res?.writeHead(307, { location: data.redirect }).end()
    // Not `no-store`, so that Back shows the results at once and searches nothing again.
    else if (res) res.setHeader('cache-control', 'private, no-cache').statusCode = status
    return { view: viewOf(portal, preferencesOf(headers)), data: data as Data }
  }
  return Page
}

function viewOf(portal: Portal, preferences: Preferences): PageProps['view'] {
  return {
    ...preferences,
    branding: portal.branding(preferences.language),
    categories: portal.categories(),
    hotQueries: portal.hotQueries(),
  }
}
