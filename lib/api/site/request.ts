import { parse } from 'cookie'
import type { FastifyRequest, RouteShorthandOptions } from 'fastify'
import type { Language } from '../../portal/language.ts'
import { preferencesOf } from '../../portal/preferences.ts'
import { type Parameters, readForm, type SearchForm } from '../../portal/search-form.ts'

/** The options of a route that anyone may call and that is no part of the API's description. */
export const SITE_ROUTE = { config: { public: true }, schema: { hide: true } } satisfies RouteShorthandOptions

/** The matched route's path, or for a page the path asked for, so that no spelling of it slips past a hook. */
export function pathOf(request: FastifyRequest): string {
  const route = request.routeOptions.url
  return route && route !== '/*' ? route : (URL.parse(request.url, 'http://host')?.pathname ?? '')
}

export function cookieOf(request: FastifyRequest, name: string): string | undefined {
  return parse(request.headers.cookie ?? '')[name]
}

export function languageOf(request: FastifyRequest): Language {
  return preferencesOf(request.headers).language
}

export function formOf(request: FastifyRequest): SearchForm {
  return readForm(request.query as Parameters)
}

export function parameterOf(request: FastifyRequest, name: string): string {
  return [(request.query as Parameters)[name]].flat()[0] ?? ''
}

/** As the visitor addressed us, through a trusted proxy too. */
export function originOf(request: FastifyRequest): string {
  return `${request.protocol}://${request.host}`
}
