import type { Attributes } from './attributes.ts'
import { ROBOT_NAME } from './directives.ts'
import { MAX_PARTS } from './limits.ts'
import type { Reference } from './links.ts'
import type { Tag } from './tags.ts'

const FEED_TYPE = /^application\/(?:rss|atom|rdf)\+xml/i
const RUNS = /^$|script|module/i
const THREAD_TYPE = /DiscussionForumPosting|QAPage|schema\.org\/Question/

/** What a page says of itself outside its text. Where it says a thing twice, the first counts. */
export class Metadata {
  title?: string
  lang?: string
  base?: string
  canonical?: string
  /** From structured data. */
  published?: string
  /** From the first `<time>`. */
  time?: string
  /** By `name`, `property`, `itemprop` or `http-equiv`, in lower case. */
  readonly meta = new Map<string, string>()
  readonly robots: string[] = []
  readonly references: Reference[] = []
  hasScript = false
  /** The code of the scripts that stand in the page itself. */
  readonly scripts: string[] = []
  /** Structured data calls the page a discussion. */
  isThread = false
  private scriptType = ''

  open(tag: Tag, attributes: Attributes, inNoscript: boolean): void {
    switch (tag.name) {
      case 'html':
        this.lang ??= attributes.get('lang') ?? attributes.get('xml:lang')
        break
      case 'base':
        this.base ??= attributes.get('href')
        break
      case 'meta':
        this.readMeta(attributes, inNoscript)
        break
      case 'link':
        this.readLink(attributes)
        break
      case 'time':
        this.time ??= attributes.get('datetime')
        break
      case 'script':
        this.scriptType = attributes.get('type') ?? ''
        this.hasScript ||= RUNS.test(this.scriptType)
        break
      case 'frame':
      case 'iframe':
        this.refer(attributes.get('src'), attributes.get('title'), 'frame')
        break
      // Notices are often a PDF shown in a frame of this kind, with no link to it.
      case 'embed':
        this.refer(attributes.get('src'), attributes.get('title'), 'frame')
        break
      case 'object':
        this.refer(attributes.get('data'), attributes.get('title'), 'frame')
        break
      case 'area':
        this.refer(attributes.get('href'), attributes.get('alt'), 'anchor', attributes.get('rel'))
        break
      case 'div':
      case 'main':
      case 'article':
        this.isThread ||= THREAD_TYPE.test(attributes.get('itemtype') ?? '')
    }
  }

  /** Takes the content of an element that is not shown. */
  silentText(tag: Tag, text: string): void {
    if (tag.name === 'title') this.title ??= text
    if (tag.name === 'script' && RUNS.test(this.scriptType)) this.scripts.push(text)
    if (tag.name !== 'script' || !this.scriptType.includes('ld+json')) return
    this.published ??= text.match(/"datePublished"\s*:\s*"([^"]{8,40})"/)?.[1]
    this.isThread ||= THREAD_TYPE.test(text)
  }

  refer(href: string | undefined, text = '', kind: Reference['kind'], rel = ''): Reference | undefined {
    if (href === undefined || href.startsWith('#') || this.references.length === MAX_PARTS) return undefined
    const reference = {
      href,
      text,
      kind,
      nofollow: rel !== '' && /\b(?:nofollow|ugc|sponsored)\b/i.test(rel),
    }
    this.references.push(reference)
    return reference
  }

  private readMeta(attributes: Attributes, inNoscript: boolean): void {
    const content = attributes.get('content')
    if (!content) return
    for (const attribute of ['name', 'property', 'itemprop', 'http-equiv']) {
      const key = attributes.get(attribute)?.trim().toLowerCase()
      // Such a refresh leads to a page that asks for JavaScript.
      if (!key || (key === 'refresh' && inNoscript)) continue
      if (key === 'robots' || key === ROBOT_NAME) this.robots.push(content)
      else if (!this.meta.has(key)) this.meta.set(key, content)
    }
  }

  private readLink(attributes: Attributes): void {
    const rel = attributes.get('rel') ?? ''
    if (/\bcanonical\b/i.test(rel)) this.canonical ??= attributes.get('href')
    else if (/\balternate\b/i.test(rel) && FEED_TYPE.test(attributes.get('type') ?? '')) {
      this.refer(attributes.get('href'), '', 'feed')
    } else if (/^next$/i.test(rel)) this.refer(attributes.get('href'), '', 'anchor')
  }
}
