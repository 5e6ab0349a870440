import { MAX_TITLE } from './limits.ts'
import type { Line, Outline } from './outline.ts'
import { tidy } from './strings.ts'

/** A bare hyphen or underscore parts a title only beside a Han character: not in `apt-get` or `os_path`. */
const SEPARATOR =
  /\s*[|｜丨]\s*|\s(?:[-–—·•»«>/_~:]|::|--)\s|\s?(?:——|--|[-_–—－])\s?(?=\p{sc=Han})|(?<=[\p{sc=Han}）》？！”])\s?(?:——|--|[-_–—－])\s?|\s(?=\([^()]+\)$)/gu
const HOME_PATH =
  /^[a-z]+:\/\/[^/]*\/?(?:[a-z]{2}(?:[-_][a-z]{2,4})?\/)?(?:(?:index|default|home|main)\.\w+)?$/i
const SAYS_NOTHING =
  /^(?:home(?: ?page)?|index|welcome|main page|untitled(?: document)?|(?:网站|網站)?[首主][页頁]|无标题(?:文档)?)$/i

/** A title cut in two at a separator. */
export interface Cut {
  head: string
  tail: string
}

/** Every way to cut a title in two, from left to right. */
export function cutsOf(title: string): Cut[] {
  return [...title.matchAll(SEPARATOR)]
    .map((match) => ({ head: title.slice(0, match.index), tail: title.slice(match.index + match[0].length) }))
    .filter(({ head, tail }) => head && tail)
}

/** A home page keeps the site's name, so that a search for the name finds it first. */
export function isHome(url: string, title: string): boolean {
  return (
    HOME_PATH.test(url) ||
    cutsOf(title).some(({ head, tail }) => SAYS_NOTHING.test(head) || SAYS_NOTHING.test(tail))
  )
}

/** The page's title, without the site's name where the page alone shows which part that is. */
export function titleOf({ metadata, lines }: Outline, main: readonly Line[], url: string): string {
  const meta = (name: string): string => tidy(metadata.meta.get(name) ?? '')
  const title = tidy(metadata.title ?? '').slice(0, MAX_TITLE)
  const headings = lines.filter((line) => line.heading > 0 && line.heading <= 3)
  if (!title || SAYS_NOTHING.test(title)) {
    const heading = headings.find((line) => line.heading === 1) ?? headings[0]
    return meta('og:title') || heading?.text || title || (main[0]?.text ?? '').slice(0, 80)
  }
  if (isHome(url, title)) return title
  const cuts = cutsOf(title)
  const site = meta('og:site_name').toLowerCase()
  // A heading that is all link is the site's logo, or a teaser.
  const headlines = new Set(headings.filter((line) => line.linkWeight === 0).map((line) => line.text))
  return (
    cuts.find(({ tail }) => tail.toLowerCase() === site)?.head ??
    cuts.find(({ head }) => head.toLowerCase() === site)?.tail ??
    (headlines.has(title)
      ? title
      : cuts.findLast(({ head, tail }) => headlines.has(head) && !isShown(tail, lines))?.head) ??
    title
  )
}

/**
 * What `titleOf` cut off, with its separator. It heads the aside, where it stays findable if it was no site's
 * name, and from where `learnTemplate` learns it for the pages that do not show which part the name is.
 */
export function restOfTitle({ metadata }: Outline, title: string): string {
  const whole = tidy(metadata.title ?? '').slice(0, MAX_TITLE)
  return whole.includes(title) ? whole.replace(title, '').trim() : ''
}

/** Whether a part of the title heads the page too, in which case it may be the page's own name. */
function isShown(part: string, lines: readonly Line[]): boolean {
  return lines.some((line) => line.heading > 0 && line.linkWeight === 0 && line.text === part)
}
