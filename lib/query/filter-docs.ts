import type { LabelColumn } from '../index/format.ts'
import type { Segment } from '../index/segment.ts'
import { fold } from '../text/fold.ts'
import type { Filter } from './filter.ts'

/** Baidu's `filetype:doc` finds both of Word's formats. */
const FILE_TYPE_KIN: Record<string, string> = { docx: 'doc', xlsx: 'xls', pptx: 'ppt', html: 'htm' }
const PATH_ENDS = Buffer.from('/?\n')

type Found = (doc: number) => void

/** Calls `found` with each of the segment's documents that pass the filter. */
export function findFiltered(segment: Segment, filter: Filter, found: Found): void {
  switch (filter.name) {
    case 'site':
      findLabelled(
        segment,
        'host',
        (host) => isUnder(host, filter.host),
        filter.path ? underPath(segment, filter.path, found) : found,
      )
      break
    case 'inurl':
      findInAddresses(segment, filter.value, found)
      break
    case 'filetype':
      findLabelled(
        segment,
        'type',
        (type) => type === filter.value || FILE_TYPE_KIN[type] === filter.value,
        found,
      )
      break
    case 'lang':
      findLabelled(segment, 'lang', (lang) => `${lang}-`.startsWith(`${filter.value}-`), found)
      break
    case 'category':
      findLabelled(segment, 'category', (category) => category === filter.value, found)
      break
    default: {
      const dates = segment.numbers('date')
      for (let doc = 0; doc < dates.length; doc++) {
        if (filter.name === 'after' ? dates[doc] >= filter.value : dates[doc] < filter.value) found(doc)
      }
    }
  }
}

/** A site without a port stands for all its ports. */
const isUnder = (host: string, site: string): boolean =>
  `.${host}`.endsWith(`.${site}`) || `.${host.replace(/:\d+$/, '')}`.endsWith(`.${site}`)

function findLabelled(
  segment: Segment,
  column: LabelColumn,
  passes: (label: string) => boolean,
  found: Found,
): void {
  const { codes, values } = segment.labels(column)
  const passing = Uint8Array.from(values, (value) => Number(passes(fold(value))))
  if (!passing.includes(1)) return
  for (let doc = 0; doc < codes.length; doc++) {
    if (passing[codes[doc]] === 1) found(doc)
  }
}

function underPath(segment: Segment, path: string, found: Found): Found {
  const { codes, values } = segment.labels('host')
  const { lines, starts } = segment.addresses()
  const wanted = Buffer.from(path.replace(/\/$/, ''))
  return (doc) => {
    let at = starts[doc] + values[codes[doc]].length
    for (const byte of wanted) if (lines[at++] !== byte) return
    if (PATH_ENDS.includes(lines[at])) found(doc)
  }
}

function findInAddresses(segment: Segment, text: string, found: Found): void {
  const { lines, starts } = segment.addresses()
  const wanted = Buffer.from(text)
  for (let doc = 0; doc < segment.size; doc++) {
    const at = lines.indexOf(wanted, starts[doc])
    if (at < 0) return
    while (starts[doc + 1] <= at) doc++
    found(doc)
  }
}
