import { articleLines } from './article.ts'
import { coreOf, headlineOf } from './core.ts'
import { isDateline } from './date.ts'
import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'
import { referenceLines } from './reference.ts'
import { holdersOf, kindOf, marksOf } from './tally.ts'
import { isThread, threadLines } from './thread.ts'

const MANUAL_GENERATOR =
  /docutils|sphinx|docbook|javadoc|doxygen|docs|docusaurus|vitepress|vuepress|book|rustdoc/i
/** How many lines after the headline may be its dateline. */
const DATELINE_REACH = 6
const MIN_POSTS = 3

export interface Parts {
  main: Line[]
  comments: Line[]
  aside: Line[]
}

/**
 * Sorts a page's lines into its main text, its readers' comments and the rest. It finds the core, the box with
 * the best prose, and grows the text from there as a thread, an article or a reference page.
 */
export function divide(outline: Outline, url: string): Parts {
  const headline = headlineOf(outline)
  const holders = holdersOf(outline)
  const saysThread = isThread(outline, url, headline)
  const core = coreOf(outline, holders, headline, saysThread)
  const marks = marksOf(
    outline,
    (box) => contains(box, core) || (box.className !== '' && box.className === core.className),
  )
  let main = saysThread || isOnePostOfMany(outline, core) ? threadLines(outline, core, holders, headline) : []
  if (main.length === 0 && isArticle(outline, headline)) main = articleLines(outline, core, marks, headline)
  if (main.length === 0) main = referenceLines(outline, core, headline)
  if (main.length === 0) main = outline.lines
  const parts: Parts = { main, comments: [], aside: [] }
  // Each of those returns its lines in the page's order.
  let next = 0
  for (const line of outline.lines) {
    if (line === main[next]) next++
    else parts[marks[line.box.index] === Hint.Comment ? 'comments' : 'aside'].push(line)
  }
  return parts
}

/** Publishers describe a story for social networks and search engines. */
function isPublished({ metadata: { published, meta } }: Outline): boolean {
  return published !== undefined || meta.has('og:title') || meta.has('article:published_time')
}

function isArticle(outline: Outline, headline: Line | undefined): boolean {
  if (MANUAL_GENERATOR.test(outline.metadata.meta.get('generator') ?? '')) return false
  if (isPublished(outline)) return true
  const after = headline ? outline.lines.indexOf(headline) + 1 : 0
  return after > 0 && outline.lines.slice(after, after + DATELINE_REACH).some(isDateline)
}

function isOnePostOfMany(outline: Outline, core: Box): boolean {
  if (!(core.hints & Hint.Body) || !core.className || isPublished(outline)) return false
  return (
    outline.boxes.filter((box) => box.hints & Hint.Body && kindOf(box) === kindOf(core)).length >= MIN_POSTS
  )
}
