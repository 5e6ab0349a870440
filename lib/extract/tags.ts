/** What the reader needs to know of an element's name. */
export interface Tag {
  name: string
  /** Starts and ends a line. */
  isBlock: boolean
  /** Has no content and no end tag. */
  isVoid: boolean
  /** Its content is never shown as text. */
  isSilent: boolean
  /** 1 to 6 for a heading, else 0. */
  heading: number
  /** The open elements that its start tag ends. */
  ends: ReadonlySet<string>
  /** An end tag inside it cannot close an element outside it, unless that is part of a table too. */
  isTablePart: boolean
  /** Needs more than the common handling. Most elements do not, and so are spared a dozen comparisons of names. */
  isSpecial: boolean
}

/** As property keys the names are interned, so that comparing one with a literal compares two pointers. */
function names(list: string): Set<string> {
  return new Set(Object.keys(Object.fromEntries(list.split(/\s+/).map((name) => [name, true]))))
}

const BLOCKS = names(`address article aside blockquote body br caption center dd details dialog dir div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main marquee menu nav
  noscript ol option p pre section select summary table tbody td textarea tfoot th thead tr ul xmp`)
const VOIDS = names('area base br col embed frame hr img input keygen link meta param source track wbr')
const SILENT = names(
  'annotation audio canvas datalist iframe noembed noframes rp rt script style svg template title video',
)
const TABLE_PARTS = names('caption table tbody td tfoot th thead tr')
const SPECIAL =
  names(`a area article base body code div embed frame head html iframe img link main meta noscript
  object pre script template time`)
const NONE: ReadonlySet<string> = new Set()
const PARAGRAPH = names('p')
const ENDS: Record<string, ReadonlySet<string>> = {
  a: names('a'),
  br: NONE,
  dd: names('p dd dt'),
  dt: names('p dd dt'),
  li: names('p li'),
  noscript: NONE,
  option: names('option'),
  rt: names('rt rp'),
  rp: names('rt rp'),
  select: NONE,
  tbody: names('p td th tr thead tbody'),
  td: names('p td th'),
  th: names('p td th'),
  tr: names('p td th tr'),
}
const INLINE = names('a b button cite code em font i label small span strong sub sup time tt u var')

function describe(name: string): Tag {
  const isBlock = BLOCKS.has(name)
  return {
    name,
    isBlock,
    isVoid: VOIDS.has(name),
    isSilent: SILENT.has(name),
    heading: /^h[1-6]$/.test(name) ? Number(name[1]) : 0,
    ends: Object.hasOwn(ENDS, name) ? (ENDS[name] ?? NONE) : isBlock ? PARAGRAPH : NONE,
    isTablePart: TABLE_PARTS.has(name),
    isSpecial: SPECIAL.has(name),
  }
}

const KNOWN = new Map(
  [...BLOCKS, ...VOIDS, ...SILENT, ...INLINE, ...SPECIAL].map((name) => [name, describe(name)]),
)

/** A `<template shadowrootmode>`, whose content is shown. */
export const SHADOW_ROOT: Tag = { ...describe('template'), isSilent: false }

export function tagNamed(name: string): Tag {
  return KNOWN.get(name) ?? KNOWN.get(name.toLowerCase()) ?? describe(name.toLowerCase())
}

/** Up to six letters and digits, at five bits each, make a small integer. Any other name gives 0. */
function keyOf(text: string, start: number, end: number): number {
  if (end - start > 6) return 0
  let key = 0
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at)
    const letter = (code | 0x20) - 0x60
    if (letter >= 1 && letter <= 26) key = (key << 5) | letter
    else if (code >= 0x31 && code <= 0x35) key = (key << 5) | (code - 0x31 + 27)
    else return 0
  }
  return key
}

const BY_KEY = new Map([...KNOWN].map(([name, tag]) => [keyOf(name, 0, name.length), tag]))
BY_KEY.delete(0)

/** `tagNamed` of a part of a text, without making and hashing a string for each tag of a page. */
export function tagAt(html: string, start: number, end: number): Tag {
  return BY_KEY.get(keyOf(html, start, end)) ?? tagNamed(html.slice(start, end))
}
