import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'
import { tidy } from './strings.ts'
import { isLink, marksOf, prose } from './tally.ts'

// Each was set by halving and doubling it under `npm run bench -- extraction`; the scores move little.
/** What prose is worth inside furniture. Not nothing, as a class such as `sidebar-layout` may wrap the page. */
const MARKED_WORTH = 0.1
/** Before the headline, where notices about cookies stand. */
const EARLY_WORTH = 0.2
/** Outside the `<article>` that holds the headline. */
const OUTSIDE_WORTH = 0.3
/** Prose is worth half once this much other prose lies between it and the headline. */
const HALVING_DISTANCE = 2000
const BODY_BONUS = 1.5
/** A box gets this share of the score of each child, so that many small siblings add up. */
const PARENT_SHARE = 0.4
/** The same for a box that only wraps its child. */
const WRAPPER_SHARE = 0.9
/** An `<h1>` that the title does not repeat counts as a match of this length, and no shorter line is a headline. */
const SHORT_HEADLINE = 20

/** The line that says what the title says, else the first `<h1>`. */
export function headlineOf({ lines, metadata }: Outline): Line | undefined {
  const titles = tidy(`${metadata.title ?? ''} ${metadata.meta.get('og:title') ?? ''}`.slice(0, 1000))
  let best: Line | undefined
  let bestScore = 0
  for (const line of lines) {
    const score = headlineScore(line, titles) * (isLink(line) ? 0.5 : 1)
    if (score <= bestScore) continue
    best = line
    bestScore = score
  }
  return best
}

function headlineScore({ heading, text, weight, linkWeight }: Line, titles: string): number {
  if (!heading && (weight < SHORT_HEADLINE || linkWeight > 0)) return 0
  const at = text.length > titles.length ? -1 : titles.indexOf(text)
  if (at < 0) return heading === 1 ? SHORT_HEADLINE : 0
  return weight * (heading === 1 ? 3 : heading ? 1.5 : 1) * (at === 0 ? 2 : 1)
}

/** The box whose own paragraphs are most surely the page's text: long, unmarked and soon after the headline. */
export function coreOf(outline: Outline, holders: Box[], headline: Line | undefined, isThread: boolean): Box {
  const { boxes } = outline
  const scores = ownScores(outline, holders, headline, isThread)
  let core = boxes[0]
  let best = 0
  for (let i = boxes.length - 1; i >= 0; i--) {
    const { parent, hints, last } = boxes[i]
    const score = scores[i] * (hints & Hint.Body ? BODY_BONUS : 1)
    if (score > best) {
      core = boxes[i]
      best = score
    }
    if (!parent) break
    const isOnlyChild = parent.index === i - 1 && parent.last === last
    scores[parent.index] += scores[i] * (isOnlyChild ? WRAPPER_SHARE : PARENT_SHARE)
  }
  return core
}

function ownScores(
  outline: Outline,
  holders: Box[],
  headline: Line | undefined,
  isThread: boolean,
): Float64Array {
  const marks = marksOf(outline, (box) => headline !== undefined && contains(box, headline.box))
  const scores = new Float64Array(holders.length)
  const worths = new Float64Array(holders.length)
  let story = isThread ? undefined : headline?.box
  while (story && story.tag.name !== 'article') story = story.parent
  let isEarly = headline !== undefined
  let distance = 0
  for (const line of outline.lines) {
    if (line === headline) isEarly = false
    if (line.heading) continue
    const { index } = holders[line.box.index]
    const isMarked = marks[line.box.index] & (isThread ? ~Hint.Comment : ~0)
    worths[index] ||= isEarly ? EARLY_WORTH : HALVING_DISTANCE / (HALVING_DISTANCE + distance)
    const worth = (isMarked ? MARKED_WORTH : 1) * (story && !contains(story, line.box) ? OUTSIDE_WORTH : 1)
    scores[index] += prose(line) * worths[index] * worth
    if (!isEarly && !isMarked) distance += prose(line)
  }
  return scores
}
