import type { Attributes } from './attributes.ts'
import { detach } from './strings.ts'
import type { Tag } from './tags.ts'

/** What an element's name, role, class and id say of it, as bits. */
export const Hint = {
  /** Navigation, adverts, footers, sharing buttons, teasers. */
  Furniture: 1,
  /** About the text and not of it: bylines, dates, credits, tags. */
  Label: 2,
  Comment: 4,
  Hidden: 8,
  /** `<main>`, or its role. */
  Main: 16,
  /** Says that it is the very text of an article or post. */
  Body: 32,
  /** Where a script is expected to put the page. */
  Mount: 64,
  Caption: 128,
  /** Furniture that no author puts inside a text, as one may a `sidebar` or an `aside`. */
  Frame: 256,
} as const

const words = (list: string): RegExp =>
  new RegExp(` (?:${list.trim().split(/\s+/).join('|').replaceAll('_', ' ')}) `)

/** Matched against a class or id that has been cut into lower-case words. */
const VOCABULARY: [number, RegExp][] = [
  [
    Hint.Furniture,
    words(`\\w*nav nav(?:bar|igation|header|footer|box|links?)\\w* \\w*menus? menubar \\w*footer\\w* foot masthead \\w*sidebar\\w*
      aside rail \\w*crumbs? toolbar topbar pager pagination paging ads? adv advert\\w* adsense sponsor\\w* promo\\w*
      banner share(?:s|bar|box|this|daddy|tools)? sharing social\\w* related\\w* recommend\\w* popular trending teaser newsletter subscri\\w+ signup
      sign_up login cookies? consent gdpr modal popup overlay dropdown copyright disclaimer outbrain taboola
      read_?more more_(?:stories|news|from|links|articles) most_read prev previous cta skip
      respond comment_form actions buttons? btn tooltip noprint nocontent`),
  ],
  [
    Hint.Label,
    words(`byline author\\w* bio meta metadata date dateline time timestamp published credits? tags
      categories references reflist reference_list signature sig avatar profile user_?info username gallery slideshow carousel rating votes? likes?`),
  ],
  [
    Hint.Frame,
    words(
      '\\w*footer\\w* foot copyright masthead cookies? consent gdpr modal popup overlay login newsletter ads? advert\\w*',
    ),
  ],
  [Hint.Caption, words('\\w*caption\\w*')],
  [Hint.Comment, words('comments? comment(?:list|s?area|box|body) disqus repl(?:y|ies) pinglun cmt')],
  [Hint.Hidden, words('sr_only screen_reader\\w* visually_?hidden')],
  [
    Hint.Body,
    words(
      '(?:article|entry|post|story|news|blog|message)_?(?:body|content|text) (?:body|content)_?(?:text|copy)',
    ),
  ],
]
/** Classes that describe the layout around an element, or the tags of a post, and not the element. */
const BESIDE_THE_POINT =
  /(?:^|\s)(?:tag|category|has|with|no|is|show|format|author|topic|type)[-_](?!bio|box|info|name)\S+/g
const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none)(?:\s|$)/
const SHOWN_WHEN_WIDE = /\b(?:sm|md|lg|xl)[:-]/
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i
const MOUNT_ID = /^(?:_*(?:next|nuxt|gatsby)|(?:\w+[-_])?(?:app|root)|main|content|container|page|view)$/i
/** Generators of manuals make a section's id from its heading, so `#cookies` is about cookies. */
const SECTION_CLASS = /^(?:ref)?sect(?:ion|\d)/

const BY_NAME = new Map<string, number>([
  ...`nav aside footer dialog button select textarea noscript label marquee navigation banner contentinfo
    complementary search menu menubar toolbar alertdialog`
    .split(/\s+/)
    .map((name): [string, number] => [name, Hint.Furniture]),
  ['figcaption', Hint.Caption],
  ['header', Hint.Furniture],
  ['time', Hint.Label],
  ['main', Hint.Main],
  ['app-root', Hint.Mount],
])

/** A site uses the same few classes on every page. */
const CACHE_SIZE = 20_000
const MAX_NAME_LENGTH = 300
const cache = new Map<string, number>()

function hintsOfName(name: string): number {
  let hints = cache.get(name)
  if (hints === undefined) {
    if (cache.size === CACHE_SIZE) cache.clear()
    const key = name.slice(0, MAX_NAME_LENGTH)
    hints = readName(key)
    cache.set(detach(key), hints)
  }
  return hints
}

function readName(name: string): number {
  const spaced = name
    .replace(BESIDE_THE_POINT, '')
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .toLowerCase()
  const text = ` ${spaced
    .replace(/\s+/g, '|')
    .replace(/[^a-z|]+/g, ' ')
    .replaceAll('|', ' | ')} `
  let hints = HIDING_CLASS.test(name) && !SHOWN_WHEN_WIDE.test(name) ? Hint.Hidden : 0
  for (const [hint, pattern] of VOCABULARY) if (pattern.test(text)) hints |= hint
  // Any part of a page may have a header; only the page's own is called no more than that.
  if (/^ (?:site |page )?header $/.test(text)) hints |= Hint.Furniture
  // A quoted post from a social network is part of the text.
  if (text.includes(' embed ')) hints &= ~(Hint.Furniture | Hint.Frame)
  return hints
}

/** Most ids are one of a kind only by their numbers, or are the signature of a method and no hint at all. */
function hintsOfId(id: string): number {
  if (id.includes('(')) return 0
  return hintsOfName(id.replace(/\d+/g, '0')) | (MOUNT_ID.test(id) ? Hint.Mount : 0)
}

export function hintsOf(tag: Tag, className: string, attributes: Attributes): number {
  let hints = BY_NAME.get(tag.name) ?? 0
  if (attributes.isEmpty) return hints
  if (className) hints |= hintsOfName(className)
  const isSection =
    tag.name === 'section' || tag.name === 'dt' || tag.heading || SECTION_CLASS.test(className)
  const id = tag.isBlock && !isSection ? attributes.get('id') : undefined
  if (id) hints |= hintsOfId(id)
  const role = attributes.get('role')
  if (role) hints |= BY_NAME.get(role) ?? 0
  if (attributes.get('itemprop')?.includes('articleBody')) hints |= Hint.Body
  const style = attributes.get('style')
  if (attributes.get('hidden') !== undefined || (style && HIDING_STYLE.test(style))) hints |= Hint.Hidden
  return hints
}
