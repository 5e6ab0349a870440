import { decode } from './charset.ts'
import { dateOf } from './date.ts'
import { robotsDirectives } from './directives.ts'
import { languageOf } from './language.ts'
import { MAX_DESCRIPTION, MAX_SIDE_TEXT, MAX_TEXT, MAX_TITLE, MAX_URL_LENGTH } from './limits.ts'
import { resolveLinks, resolver, withoutFragment } from './links.ts'
import { divide } from './main-text.ts'
import { needsScript } from './needs-script.ts'
import { type Line, outlineOf } from './outline.ts'
import type { Page, Resource } from './page.ts'
import { detach, tidy } from './strings.ts'
import { restOfTitle, titleOf } from './title.ts'

/** A page that waits longer than this is meant to be read first. */
const MAX_REFRESH_SECONDS = 10

/** Reads an HTML page, however broken, in one pass on the calling thread. */
export function extractHtml({ bytes, url, contentType }: Resource): Page {
  const { text: html, encoding } = decode(bytes, contentType)
  return readHtml(html, url, encoding, contentType ? /[+/]xml/i.test(contentType) : html.startsWith('<?xml'))
}

/** `encoding` is the one that the page came in, which the queries of its links keep. */
export function readHtml(html: string, url: string, encoding: string, isXhtml = false): Page {
  const outline = outlineOf(html, isXhtml)
  const { metadata } = outline
  const { meta } = metadata
  // A saved or mirrored page still names the address that it came from, and that says what kind of page it is.
  const address = `${url} ${metadata.canonical ?? meta.get('og:url') ?? ''}`.slice(0, 2 * MAX_URL_LENGTH)
  const { main, aside, comments } = divide(outline, address)
  const resolve = resolver(url, metadata.base, encoding)
  const title = detach(titleOf(outline, main, url), MAX_TITLE)
  const rest = restOfTitle(outline, title)
  const text = join(main, MAX_TEXT)
  const target = refreshTarget(meta.get('refresh'))
  const refresh = target && resolve(target)
  return {
    type: 'html',
    title,
    text,
    aside: join(rest ? [{ text: rest }, ...aside] : aside, MAX_SIDE_TEXT),
    comments: join(comments, MAX_SIDE_TEXT),
    description: detach(tidy(meta.get('description') ?? meta.get('og:description') ?? ''), MAX_DESCRIPTION),
    lang: languageOf(
      text.length > title.length ? text : title,
      metadata.lang ?? meta.get('content-language'),
    ),
    date: dateOf(outline, main, address),
    links: resolveLinks(metadata.references, resolve),
    canonical: metadata.canonical ? resolve(metadata.canonical) : undefined,
    refresh: refresh === withoutFragment(url) ? undefined : refresh,
    ...robotsDirectives(metadata.robots),
    needsScript: !refresh && needsScript(outline, main),
  }
}

function join(lines: readonly Pick<Line, 'text'>[], limit: number): string {
  return detach(lines.map((line) => line.text).join('\n'), limit)
}

/** Where a `Refresh` header, or its meta tag, leads at once. */
export function refreshTarget(content: string | undefined): string | undefined {
  const match = content?.match(/^\s*(\d[\d.]*)[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))/i)
  if (!match || Number.parseFloat(match[1]) > MAX_REFRESH_SECONDS) return undefined
  return (match[2] ?? match[3] ?? match[4]).trim() || undefined
}
