import type { FastifyReply, FastifyRequest } from 'fastify'
import { INERT_POLICY } from '../../portal/headers.ts'
import { htmlLanguage } from '../../portal/language.ts'
import { type Markup, markup } from '../../portal/markup.ts'
import { preferencesOf } from '../../portal/preferences.ts'
import { languageOf } from './request.ts'

const BACK = { zh: '返回首页', en: 'Back to the home page' }

/** A page without any script, made without Next. */
export function sendPlainPage(
  request: FastifyRequest,
  reply: FastifyReply,
  title: string,
  body: Markup,
): FastifyReply {
  const { language, theme = '' } = preferencesOf(request.headers)
  const page = markup`<!doctype html>
<html lang="${htmlLanguage(language)}" data-theme="${theme}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex, nofollow">
<title>${title}</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/plain.css">
</head>
<body>${body}</body>
</html>`
  return reply
    .type('text/html; charset=utf-8')
    .header('content-security-policy', INERT_POLICY)
    .send(page.source)
}

/** Tells a person why there is no page. */
export function sendNotice(
  request: FastifyRequest,
  reply: FastifyReply,
  notice: { title: string; text: string },
): FastifyReply {
  const back = BACK[languageOf(request)]
  const body = markup`<main class="notice"><h1>${notice.title}</h1><p>${notice.text}</p><p><a href="/">${back}</a></p></main>`
  return sendPlainPage(request, reply, notice.title, body)
}
