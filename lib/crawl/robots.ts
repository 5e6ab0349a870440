import { ROBOT_NAME } from '../extract/directives.ts'
import { detach } from '../extract/strings.ts'

/** RFC 9309 asks that at least 500 KiB be read. */
const MAX_ROBOTS_BYTES = 512 * 1024

export interface RobotsRule {
  allow: boolean
  /** In the normal percent-encoding. */
  pattern: string
}

/** What a robots.txt says to one crawler. Plain data, so that it can be stored. */
export interface Robots {
  /** The first that matches decides: longest first, and Allow before Disallow. */
  rules: RobotsRule[]
  /** Seconds. */
  crawlDelay?: number
  /** As written, so perhaps relative. */
  sitemaps: string[]
}

type Group = Omit<Robots, 'sitemaps'>

/** A key and its value. People forget the colon, and mean the rule all the same. */
const RECORD = /^(user[- ]?agent|[a-z-]+)(?:[ \t]*:|[ \t])[ \t]*(.*)$/is

/** Parses a robots.txt by RFC 9309, with the common extensions Crawl-delay and Sitemap. */
export function parseRobots(file: Uint8Array | string, agent = ROBOT_NAME): Robots {
  const groups = new Map<string, Group>()
  const sitemaps = new Set<string>()
  const name = agent.toLowerCase()
  let addressed = new Set<Group>()
  let named = new Set<Group>()
  let inRules = false
  let afterDelay = false
  for (const line of linesOf(file)) {
    const [, written = '', value = ''] = line.split('#', 1)[0].trim().match(RECORD) ?? []
    const key = written.toLowerCase().replace(/[- ]/g, '')
    if (key === 'useragent') {
      if (inRules) addressed = new Set()
      // Only rules end a group's list of agents, but a delay is meant for the agents just above it.
      if (inRules || afterDelay) named = new Set()
      inRules = afterDelay = false
      const token = value.match(/^\*(?!\S)|^[\w-]*/)?.[0].toLowerCase()
      if (token !== name && token !== '*') continue
      const group = groups.get(token) ?? { rules: [] }
      groups.set(token, group)
      addressed.add(group)
      named.add(group)
    } else if (key === 'allow' || key === 'disallow') {
      inRules = true
      if (value)
        for (const { rules } of addressed) rules.push({ allow: key === 'allow', pattern: patternOf(value) })
    } else if (key === 'crawldelay') {
      afterDelay = true
      const seconds = Number.parseFloat(value.replace(',', '.'))
      if (seconds >= 0 && Number.isFinite(seconds)) for (const group of named) group.crawlDelay = seconds
    } else if (key === 'sitemap' && value) sitemaps.add(detach(value))
  }
  const group = groups.get(name) ?? groups.get('*') ?? { rules: [] }
  group.rules.sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow))
  return { ...group, sitemaps: [...sitemaps] }
}

/** Bytes outside ASCII become percent escapes, which is right whatever encoding the site's URLs are in. */
function linesOf(file: Uint8Array | string): string[] {
  const bytes = Buffer.from(typeof file === 'string' ? file : file.subarray(0, MAX_ROBOTS_BYTES + 1))
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe
  const lines = (isUtf16 ? Buffer.from(bytes.toString('utf16le')) : bytes)
    .toString('latin1', 0, MAX_ROBOTS_BYTES)
    .replace(/^\xef\xbb?\xbf?/, '')
    .replace(/[\x80-\xff]/g, percentEscape)
    .split(/[\r\n]+/)
  // Half a rule could allow or forbid more than the whole one.
  return bytes.length > MAX_ROBOTS_BYTES ? lines.slice(0, -1) : lines
}

function percentEscape(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`
}

/** One spelling for each octet: unreserved characters bare, and all that a URL parser may escape, escaped. */
function normalize(path: string): string {
  return path.replace(/%[\da-f]{2}|[^!-~]|["'<>`{}|^]/gi, (found) => {
    if (found.length === 1) return percentEscape(found)
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16))
    return /[\w.~-]/.test(character) ? character : found.toUpperCase()
  })
}

function patternOf(value: string): string {
  return detach(normalize(value).replace(/\$(?!$)/g, '%24'))
}

/** Takes the leftmost place for each piece between stars, so that no pattern can make it backtrack. */
function matches(pattern: string, path: string): boolean {
  const isAnchored = pattern.endsWith('$')
  if (!isAnchored && !pattern.includes('*')) return path.startsWith(pattern)
  const [first, ...pieces] = (isAnchored ? pattern.slice(0, -1) : `${pattern}*`).split('*')
  const last = pieces.pop()
  if (last === undefined) return path === first
  if (!path.startsWith(first)) return false
  let at = first.length
  for (const piece of pieces) {
    const found = path.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return path.length - last.length >= at && path.endsWith(last)
}

/** The Disallow pattern that forbids a URL, if one does. */
export function forbiddingRule({ rules }: Robots, url: string): string | undefined {
  if (rules.length === 0) return undefined
  const { pathname, search, href } = new URL(url)
  if (pathname === '/robots.txt') return undefined
  const query = search || (href.endsWith('?') ? '?' : '')
  const path = normalize(pathname + query).replace(/[*$]/g, percentEscape)
  const rule = rules.find(({ pattern }) => matches(pattern, path))
  return rule && !rule.allow ? rule.pattern : undefined
}

export function isAllowed(robots: Robots, url: string): boolean {
  return forbiddingRule(robots, url) === undefined
}
