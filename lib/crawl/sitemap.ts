import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gunzip, constants as zlib } from 'node:zlib'
import { Parser } from 'htmlparser2'
import { decode } from '../extract/charset.ts'
import { parseDate } from '../extract/date.ts'
import { resolver } from '../extract/links.ts'

/** The limits of the sitemap protocol. */
export const MAX_SITEMAP_BYTES = 50 * 1024 * 1024
const MAX_ENTRIES = 50_000
/** A real file nests about six deep; XHTML in a feed, a few dozen. */
const MAX_DEPTH = 256
/** Between chunks of this many characters, other work gets its turn. */
const CHUNK_LENGTH = 256 * 1024

export interface SitemapEntry {
  url: string
  /** Milliseconds since 1970. */
  lastmod?: number
}

export interface Sitemap {
  pages: SitemapEntry[]
  /** What a sitemap index lists. */
  sitemaps: SitemapEntry[]
}

type Add = (list: keyof Sitemap, href: string | undefined, date?: string) => void

const ENTRY_NAMES = new Set(['url', 'sitemap', 'item', 'entry'])
const ABSOLUTE = /^https?:\/\/\S+$/i

/** Reads an XML or text sitemap, a sitemap index, or an RSS or Atom feed, gzipped or not. */
export async function parseSitemap(bytes: Uint8Array, url: string): Promise<Sitemap> {
  const text = decode(await unpack(bytes), undefined).text.trimStart()
  const resolve = resolver(url, undefined, 'utf-8')
  const sitemap: Sitemap = { pages: [], sitemaps: [] }
  const add: Add = (list, href, date) => {
    const entry = href && sitemap[list].length < MAX_ENTRIES && resolve(href)
    if (entry) sitemap[list].push({ url: entry, lastmod: date ? parseDate(date) : undefined })
  }
  if (text.startsWith('<')) await readXml(text, add)
  else for (const [line] of text.matchAll(/^[ \t]*https?:\/\/.+/gim)) add('pages', line.trim())
  return sitemap
}

async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  const tooLarge = `The sitemap is larger than ${MAX_SITEMAP_BYTES / 2 ** 20} MB.`
  if (bytes.length > MAX_SITEMAP_BYTES) throw new Error(tooLarge)
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes
  const options = { maxOutputLength: MAX_SITEMAP_BYTES, finishFlush: zlib.Z_SYNC_FLUSH }
  return promisify(gunzip)(bytes, options).catch((cause) => {
    throw new Error(cause instanceof RangeError ? tooLarge : 'The sitemap is not valid gzip.', { cause })
  })
}

/** Namespaces are ignored, as sites get them wrong. Only an entry's own children count, not `<image:loc>`. */
async function readXml(xml: string, add: Add): Promise<void> {
  let depth = 0
  let entry: { name: string; prefix: string; depth: number; fields: Map<string, string> } | undefined
  let text = ''
  const keep = (field: string, value: string | undefined): void => {
    if (value && !entry?.fields.has(field)) entry?.fields.set(field, value)
  }
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > MAX_DEPTH) throw new Error(`The sitemap nests deeper than ${MAX_DEPTH} elements.`)
        text = ''
        const name = tag.slice(tag.indexOf(':') + 1)
        // An RSS channel's <image> has a <url> too, one level further down.
        if (!entry && ENTRY_NAMES.has(name) && (name === 'item' || depth <= 2)) {
          entry = { name, prefix: tag.slice(0, -name.length), depth, fields: new Map() }
        } else if (name === 'link' && entry?.name === 'entry' && depth === entry.depth + 1) {
          if ((attributes.rel ?? 'alternate') === 'alternate') keep('link', attributes.href)
        }
      },
      ontext(data) {
        text += data
      },
      onclosetag(tag) {
        if (entry && depth === entry.depth + 1) keep(tag.replace(entry.prefix, ''), text.trim())
        if (entry?.depth === depth) {
          const field = entry.fields.get.bind(entry.fields)
          const bare = [field('guid'), text.trim()].find((value) => ABSOLUTE.test(value ?? ''))
          const date =
            field('lastmod') ?? field('updated') ?? field('pubdate') ?? field('published') ?? field('dc:date')
          add(entry.name === 'sitemap' ? 'sitemaps' : 'pages', field('loc') ?? field('link') ?? bare, date)
          entry = undefined
        }
        text = ''
        depth--
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  )
  // The parser is never ended: that would close the last entry of a file cut short, with half its URL.
  for (let at = 0; at < xml.length; at += CHUNK_LENGTH) {
    if (at > 0) await setImmediate()
    parser.write(xml.slice(at, at + CHUNK_LENGTH))
  }
}
