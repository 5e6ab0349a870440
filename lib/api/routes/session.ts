import type { FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { emailSchema } from '../../accounts/admins.ts'
import { type Credentials, logins } from '../../accounts/logins.ts'
import { redeemSetupLink } from '../../accounts/setup-link.ts'
import { admitAttempt, forgiveAttempt } from '../../accounts/throttle.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { Problem } from '../problem.ts'
import { byLogin, refuseCrossSite } from '../stored-credentials.ts'

const session = z.object({
  admin: z.string().nullable().describe('The email of the admin who is logged in'),
  needsSetup: z.boolean().describe('Whether there is no admin yet'),
})
export type Session = z.infer<typeof session>

const password = z.string().max(128)
const credentials = z.object({ email: emailSchema, password })
const setup = credentials.extend({ token: z.string().max(100), password: password.min(8) })

const tags = ['accounts']
const response = { 200: session }

export function sessionRoutes(api: Api, context: Context): void {
  const config = { public: true }
  const onRequest = async (request: FastifyRequest): Promise<void> => refuseCrossSite(request)

  async function logIn(
    request: FastifyRequest,
    reply: FastifyReply,
    { email, password }: Credentials,
  ): Promise<Session> {
    const cookies = await (await context.use(logins)).logIn({ email, password })
    if (!cookies) throw new Problem(401, 'The email or the password is wrong.')
    reply.header(
      'set-cookie',
      request.protocol === 'https' ? cookies.map((cookie) => `${cookie}; Secure`) : cookies,
    )
    request.admin = { kind: 'login', id: email, name: email }
    return { admin: email, needsSetup: false }
  }

  api.get(
    '/session',
    { config, schema: { summary: 'Tell who is logged in', tags, response } },
    async (request, reply) => {
      const admin = await byLogin(context, request)
      reply.header('cache-control', 'no-store')
      return { admin: admin?.name ?? null, needsSetup: !admin && (await context.prisma.admin.count()) === 0 }
    },
  )

  api.post(
    '/session',
    { config, onRequest, schema: { summary: 'Log in', tags, body: credentials, response } },
    async (request, reply) => {
      const attempt = { address: request.ip, email: request.body.email }
      const wait = await admitAttempt(context, attempt)
      if (wait > 0) {
        throw new Problem(429, `Too many failed logins: try again in ${wait} seconds.`, {
          'retry-after': String(wait),
        })
      }
      const started = await logIn(request, reply, request.body)
      await forgiveAttempt(context, attempt)
      return started
    },
  )

  api.post(
    '/session/setup',
    {
      config,
      onRequest,
      schema: { summary: 'Set a password with a one-time link, and log in', tags, body: setup, response },
    },
    async (request, reply) => {
      if (!(await redeemSetupLink(context, request.body.token, request.body))) {
        throw new Problem(
          403,
          'This link is used, expired or for another email: run `lanshan admin EMAIL` for a new one.',
        )
      }
      return logIn(request, reply, request.body)
    },
  )

  api.delete(
    '/session',
    { schema: { summary: 'Log out', tags, response: { 204: z.undefined() } } },
    async (request, reply) => {
      const cookies = await (await context.use(logins)).logOut(request.headers.cookie ?? '')
      return reply.code(204).header('set-cookie', cookies).send()
    },
  )
}
