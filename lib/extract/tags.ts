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
}

const names = (list: string): Set<string> => new Set(list.split(/\s+/))

const BLOCKS = names(`address article aside blockquote body br caption center dd details dialog dir div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main marquee menu nav
  noscript ol option p pre section select summary table tbody td textarea tfoot th thead tr ul xmp`)
const VOIDS = names('area base br col embed frame hr img input keygen link meta param source track wbr')
const SILENT = names(
  'annotation audio canvas datalist iframe noembed noframes rp rt script style svg template title video',
)
const TABLE_PARTS = names('caption table tbody td tfoot th thead tr')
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
  }
}

const KNOWN = new Map([...BLOCKS, ...VOIDS, ...SILENT, ...INLINE].map((name) => [name, describe(name)]))

/** A `<template shadowrootmode>`, whose content is shown. */
export const SHADOW_ROOT: Tag = { ...describe('template'), isSilent: false }

export function tagNamed(name: string): Tag {
  return KNOWN.get(name) ?? KNOWN.get(name.toLowerCase()) ?? describe(name.toLowerCase())
}
