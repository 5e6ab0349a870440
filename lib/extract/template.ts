import { type Cut, cutsOf, isHome } from './title.ts'

/** How many pages of a host are worth sampling. */
export const TEMPLATE_SAMPLE = 64
/** Fewer pages can share words by chance. */
const MIN_PAGES = 3
/** Below a half, since a site's sections often have menus of their own. */
const ASIDE_SHARE = 0.2
/** Of the titles that have parts. */
const NAME_SHARE = 0.5

export interface Framed {
  url: string
  title: string
  aside: string
}

/** What the pages of one site have in common. */
export interface Template {
  /** The site's name, as it ends or starts titles. */
  tails: Set<string>
  heads: Set<string>
  asideLines: Set<string>
}

/** The order of the sample makes no difference. */
export function learnTemplate(sample: readonly Framed[]): Template {
  const cuts = [...new Set(sample.map(({ title }) => title))].map(cutsOf).filter((cuts) => cuts.length > 0)
  const names = (side: keyof Cut): Set<string> =>
    repeated(
      cuts.map((all) => all.map((cut) => cut[side])),
      NAME_SHARE,
    )
  const tails = names('tail')
  return {
    tails,
    // Where the name comes last, a start that titles share is their subject.
    heads: tails.size > 0 ? new Set() : names('head'),
    asideLines: repeated(
      sample.map(({ aside }) => aside.split('\n')),
      ASIDE_SHARE,
    ),
  }
}

/** A home page keeps both, so that the site's name and the address in its footer are found once, there. */
export function applyTemplate(template: Template, { url, title, aside }: Framed): Omit<Framed, 'url'> {
  if (isHome(url, title)) return { title, aside }
  const cuts = cutsOf(title)
  return {
    title:
      cuts.find(
        ({ head, tail }) =>
          template.tails.has(tail) || template.asideLines.has(title.slice(head.length).trim()),
      )?.head ??
      cuts.findLast(({ head }) => template.heads.has(head))?.tail ??
      title,
    aside: aside
      .split('\n')
      .filter((line) => !template.asideLines.has(line))
      .join('\n'),
  }
}

function repeated(pages: string[][], share: number): Set<string> {
  const counts = new Map<string, number>()
  for (const page of pages) for (const text of new Set(page)) counts.set(text, (counts.get(text) ?? 0) + 1)
  const least = Math.max(MIN_PAGES, share * pages.length)
  return new Set([...counts].filter(([, count]) => count >= least).map(([text]) => text))
}
