import type { Line, Outline } from './outline.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const MONTH = `(?<month>${MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?`
const YEAR = '(?<year>(?:19|20)\\d\\d)'
const DAY = '(?<day>\\d\\d?)'
const TIME =
  '(?:[T\\s]+(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.\\d+)?)?\\s?(?<half>[ap]m\\b)?(?:GMT|UTC)?(?<zone>[+-]\\d\\d:?\\d\\d)?)?'
/** 03/05/2024 is left out: it is March in one country and May in the next. */
const FORMATS = [
  `(?<![\\d.])${YEAR} ?[-/.年년] ?(?<month>\\d\\d?) ?[-/.月월] ?${DAY}(?!\\d)(?: ?[日号일])?`,
  `\\b${DAY}(?:st|nd|rd|th|\\.)?[ -]${MONTH},?[ -]${YEAR}\\b`,
  `\\b${MONTH} ${DAY}(?:st|nd|rd|th)?,? ${YEAR}\\b`,
  `\\b${DAY}\\.(?<month>\\d\\d?)\\.${YEAR}\\b`,
  `^${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)$`,
].map((format) => new RegExp(format + TIME, 'i'))
const HAS_YEAR = /(?:19|20)\d\d|(?:１９|２０)[０-９]{2}|一九|二[〇○零]/
/** Official notices are signed 二〇二四年三月五日. */
const IN_NUMERALS = /[〇○零一二三四五六七八九十]+(?=[年月日])/g
const NUMERALS = '〇一二三四五六七八九'
const IN_PATH = /[/_t-]((?:19|20)\d\d)[/-]?(\d\d)[/-]?(\d\d)(?!\d)/

const META_NAMES = `article:published_time datepublished pubdate publishdate publish_date publish-date
  og:release_date citation_publication_date citation_date dc.date.issued dcterms.issued dc.date dcterms.date
  date firstpublishedtime`.split(/\s+/)
/** A dateline is short, and stands within this many lines of the start of the text. */
const DATELINE_REACH = 8
const DATELINE_LENGTH = 100
const DATELINE_LABEL = /发布|發[布佈表]|发表|日期|时间|時間|来源|posted|published|updated|\bdate\b|\bby\b/i
/** Without a label, a dateline has little in it but the date. */
const BARE_DATELINE_LENGTH = 40
/** A notice ends with its office and the day, each on a line, and perhaps a list of attachments. */
const SIGNED = /^\S{4} ?年 ?\S{1,2} ?月 ?\S{1,3} ?日$/
const SIGNATURE_REACH = 5
const DAY_MS = 86_400_000

/** The first date in a text, in milliseconds since 1970. A time without a zone is taken as UTC. */
export function parseDate(text: string): number | undefined {
  const start = text.slice(0, 200)
  if (!HAS_YEAR.test(start)) return undefined
  const plain = start.normalize('NFKC').trim().replace(IN_NUMERALS, inDigits)
  for (const format of FORMATS) {
    const fields = plain.match(format)?.groups
    if (!fields) continue
    const month = Number(fields.month) || MONTHS.indexOf(fields.month.toLowerCase()) + 1
    const midnight = new Date(Date.UTC(Number(fields.year), month - 1, Number(fields.day)))
    if (midnight.getUTCMonth() === month - 1) return midnight.getTime() + 1000 * secondsPastMidnight(fields)
  }
  return undefined
}

function inDigits(numerals: string): string {
  const digits = numerals.replace(/^十/, '一十').replace(/十$/, '〇').replace('十', '')
  return [...digits].map((numeral) => Math.max(0, NUMERALS.indexOf(numeral))).join('')
}

function secondsPastMidnight({
  hour = '0',
  minute = '0',
  second = '0',
  half,
  zone,
}: Record<string, string>): number {
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  const offset = zone ? Number(zone.slice(0, 3)) * 60 + Number(zone[0] + zone.slice(-2)) : 0
  return (hours * 60 + Number(minute) - offset) * 60 + Number(second)
}

/** Whether a line gives a date and little else but where a text came from. */
export function isDateline({ text, weight, heading }: Line): boolean {
  if (heading || text.length > DATELINE_LENGTH) return false
  return (
    (weight < BARE_DATELINE_LENGTH || DATELINE_LABEL.test(text) || /\d:\d\d/.test(text)) &&
    parseDate(text) !== undefined
  )
}

/** When a page was published: by its metadata, else its dateline, its address or the line that signs it. */
export function dateOf({ metadata, lines }: Outline, main: readonly Line[], url: string): number | undefined {
  const start = Math.max(0, lines.indexOf(main[0]))
  const nearby = [
    ...lines.slice(Math.max(0, start - DATELINE_REACH), start).reverse(),
    ...lines.slice(start, start + DATELINE_REACH),
  ].filter(isDateline)
  const candidates = [
    ...META_NAMES.map((name) => metadata.meta.get(name)),
    metadata.published,
    nearby.find((line) => DATELINE_LABEL.test(line.text))?.text,
    metadata.time,
    nearby[0]?.text,
    url.match(IN_PATH)?.slice(1).join('-'),
    main.slice(-SIGNATURE_REACH).find(({ text }) => SIGNED.test(text))?.text,
  ]
  for (const candidate of candidates) {
    const date = candidate && parseDate(candidate)
    // A day that is still to come is that of an event, not of the page.
    if (date && date < Date.now() + DAY_MS) return date
  }
  return undefined
}
