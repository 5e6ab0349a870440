import { serialize } from 'cookie'
import { LANGUAGE_COOKIE, LANGUAGES, THEME_COOKIE, THEMES } from '../../portal/language.ts'
import type { Api } from '../api.ts'
import { parameterOf, SITE_ROUTE } from './request.ts'

const YEAR_SECONDS = 365 * 86_400
const PREFERENCES: [parameter: string, cookie: string, values: readonly string[]][] = [
  ['language', LANGUAGE_COOKIE, LANGUAGES],
  ['theme', THEME_COOKIE, THEMES],
]

/** Remembers a language or theme, and returns to the page that the link was on. */
export function preferenceRoute(app: Api): void {
  app.get('/preferences', SITE_ROUTE, (request, reply) => {
    for (const [parameter, cookie, values] of PREFERENCES) {
      const value = parameterOf(request, parameter)
      if (!values.includes(value)) continue
      reply.header(
        'set-cookie',
        serialize(cookie, value, { path: '/', maxAge: YEAR_SECONDS, sameSite: 'lax' }),
      )
    }
    // Only the path is kept, and with one leading slash, so the way back never leaves this site.
    const from = URL.parse(request.headers.referer ?? '')
    return reply.redirect(from ? `/${from.pathname.replace(/^[/\\]+/, '')}${from.search}` : '/', 303)
  })
}
