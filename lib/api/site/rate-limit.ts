import { createHash, randomUUID } from 'node:crypto'
import rateLimit from '@fastify/rate-limit'
import { serialize } from 'cookie'
import type { FastifyRequest } from 'fastify'
import { LOOPBACK, networkOf } from '../../portal/visitor.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { authenticators } from '../authenticators.ts'
import { Problem } from '../problem.ts'
import { sendNotice } from './plain-page.ts'
import { cookieOf, languageOf, pathOf } from './request.ts'

/** Random, gone when the browser closes and stored nowhere: it only tells apart people who share an address. */
const VISITOR_COOKIE = 'lanshan-visitor'
/** One address may use this many visitors' allowances: 200 searches a second by default, ample for a campus. */
const VISITORS_IN_NETWORK = 40
/** Suggestions come with each key, and cost a fraction of a search. */
const SUGGESTIONS_PER_SEARCH = 4
/** The least recently seen are forgotten first. About 10 MB when full. */
const MAX_REMEMBERED = 50_000

const KINDS: Record<string, 'search' | 'suggest' | undefined> = {
  '/s': 'search',
  '/snapshot': 'search',
  '/search': 'search',
  '/feed': 'search',
  '/click': 'search',
  '/api/v1/search': 'search',
  '/autocompleter': 'suggest',
  '/api/v1/suggest': 'suggest',
}
const PAGES = new Set(['/', '/s', '/snapshot'])

const TOO_FAST = {
  zh: { title: '搜索太频繁了', text: '请等一分钟再试。' },
  en: { title: 'Too many searches', text: 'Please wait a minute and try again.' },
}

const networkKey = (request: FastifyRequest): string => `${KINDS[pathOf(request)]} ${networkOf(request.ip)}`

function visitorKey(request: FastifyRequest): string {
  const browser = cookieOf(request, VISITOR_COOKIE) ?? request.headers['user-agent']
  return createHash('sha1')
    .update(`${networkKey(request)} ${browser}`)
    .digest('base64')
}

/** An allowance for each visitor, and a wider one for each address that fresh cookies cannot get around. */
export async function limitRate(app: Api, context: Context): Promise<void> {
  const perMinute = context.config.rateLimit
  if (perMinute === 0) return
  await app.register(rateLimit, { global: false, timeWindow: 60_000, cache: MAX_REMEMBERED })
  const allowance = (request: FastifyRequest): number =>
    perMinute * (KINDS[pathOf(request)] === 'suggest' ? SUGGESTIONS_PER_SEARCH : 1)
  // In this order, a visitor who is refused uses up nothing of the neighbours' share.
  const limits = [
    app.createRateLimit({ keyGenerator: visitorKey, max: allowance }),
    app.createRateLimit({
      keyGenerator: networkKey,
      max: (request) => VISITORS_IN_NETWORK * allowance(request),
    }),
  ]

  async function secondsToWait(request: FastifyRequest): Promise<number> {
    for (const limit of limits) {
      const state = await limit(request)
      if (!state.isAllowed && state.isExceeded) return state.ttlInSeconds
    }
    return 0
  }

  async function isAdmin(request: FastifyRequest): Promise<boolean> {
    for (const authenticate of authenticators) {
      if (await authenticate(context, request).catch(() => null)) return true
    }
    return false
  }

  app.addHook('onRequest', async (request, reply) => {
    const path = pathOf(request)
    if (!(KINDS[path] || PAGES.has(path)) || networkOf(request.ip) === LOOPBACK) return undefined
    if (PAGES.has(path) && !cookieOf(request, VISITOR_COOKIE)) {
      reply.header(
        'set-cookie',
        serialize(VISITOR_COOKIE, randomUUID(), { path: '/', httpOnly: true, sameSite: 'lax' }),
      )
    }
    const wait = KINDS[path] ? await secondsToWait(request) : 0
    if (wait === 0 || (await isAdmin(request))) return undefined
    reply.header('retry-after', wait)
    if (PAGES.has(path)) return sendNotice(request, reply.code(429), TOO_FAST[languageOf(request)])
    throw new Problem(429, `Too many requests: try again in ${wait} seconds.`)
  })
}
