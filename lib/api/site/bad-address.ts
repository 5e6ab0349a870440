import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify'
import { sendProblem } from '../problem.ts'
import { sendNotice } from './plain-page.ts'
import { languageOf } from './request.ts'

const BAD_ADDRESS = {
  zh: { title: '页面不存在', text: '网址可能不完整。' },
  en: { title: 'There is no such page', text: 'The address may have been cut short.' },
}

/** For a path that the router cannot decode: a problem document under /api, and a page elsewhere. */
export function refuseBadAddress(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): FastifyReply {
  if (request.url.startsWith('/api/')) return sendProblem(error, request, reply)
  return sendNotice(request, reply.code(400), BAD_ADDRESS[languageOf(request)])
}
