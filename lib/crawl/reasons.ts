/** Where a URL stands. A `listing` is a sitemap or a feed. */
export const STATES = [
  'queued',
  'indexed',
  'redirect',
  'duplicate',
  'gone',
  'failed',
  'skipped',
  'listing',
  'blocked',
] as const
export type State = (typeof STATES)[number]

/** Why it stands there, with the sentence shown when nothing more particular was recorded. */
export const EXPLANATIONS = {
  ok: 'It was fetched and read.',
  queued: 'It is waiting to be fetched.',
  paused: 'Its seed is paused.',
  imported: 'It was imported, not crawled.',
  undiscovered: 'A seed covers it, but no crawled page or sitemap links to it.',
  'out-of-scope': 'No seed covers it.',
  excluded: "Its seed's include or exclude patterns leave it out.",
  'page-limit': 'Its seed has reached its page limit.',
  trap: 'It looks like part of an endless set of addresses.',
  blocked: 'An operator blocked it.',
  robots: "The site's robots.txt forbids it.",
  'robots-unavailable': "Nothing is fetched until the site's robots.txt answers.",
  noindex: 'The page asks not to be indexed.',
  redirect: 'It redirects to another address.',
  'too-many-redirects': 'It redirects too many times, or in a loop.',
  canonical: 'It names another page as its canonical address, and that one is indexed.',
  duplicate: 'Another indexed page has the same content.',
  'not-found': 'The server says that there is no such page.',
  'soft-404': 'The server answers 200, but the page says that it was not found.',
  forbidden: 'The server refuses access to it.',
  'client-error': 'The server rejected the request.',
  'server-error': 'The server answered with an error.',
  'rate-limited': 'The server asks for fewer requests.',
  timeout: 'The server did not answer in time.',
  dns: 'Its host name does not resolve.',
  connection: 'The connection failed.',
  tls: "The server's certificate cannot be verified.",
  'private-address': 'Its host has a private address and is not a seed.',
  'too-large': 'It is larger than the limit.',
  unsupported: 'It is not a kind of file that can be read.',
  encrypted: 'The file is encrypted.',
  scanned: 'The file holds only pictures.',
  broken: 'The file cannot be read.',
  unread: 'It was fetched, but reading it failed and will be tried again.',
  empty: 'It has no text.',
  'needs-browser': 'It is empty without JavaScript, and no browser is installed.',
} as const
export type Reason = keyof typeof EXPLANATIONS
export const REASONS = Object.keys(EXPLANATIONS) as [Reason, ...Reason[]]

/** A fetch that gave no page, for a reason worth recording. */
export class FetchError extends Error {
  readonly reason: Reason

  constructor(reason: Reason, message: string = EXPLANATIONS[reason]) {
    super(message)
    this.reason = reason
  }
}
