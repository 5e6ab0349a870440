import { isDateline } from './date.ts'
import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'
import { isLink, kindOf, prose, saysFurniture, totals } from './tally.ts'

// Each was set by halving and doubling it under `npm run bench -- extraction`.
/** A wider box is taken if it adds this share to the prose. */
const WORTHWHILE_GAIN = 0.25
/** The same when what it adds is another section of the same make. */
const SECTION_GAIN = 0.05
/** A sentence this long between the headline and the text is its lead. */
const LEAD_WEIGHT = 150
/** A line this long is text, whether or not it ends as a sentence. */
const PARAGRAPH_WEIGHT = 80
/** A shorter caption only names the picture or its source. */
const CAPTION_WEIGHT = 50
/** A line that is all link and longer than this is the title of another page. */
const TITLE_WEIGHT = 25
const MAX_TEASER_WEIGHT = 500
const MIN_TEASERS = 3
const ENDS_SENTENCE = /[.!?。！？…:：;；]["'”’»）)\]]{0,3}$/
const IS_ADDRESS = /^(?:https?:|www\.)/
const ITEM_TAGS = /^(?:li|td|dd|pre|blockquote)$/

/** The lines of a news story or blog post: the prose around the core, without its headline and trimmings. */
export function articleLines(
  outline: Outline,
  core: Box,
  marks: Uint8Array,
  headline: Line | undefined,
): Line[] {
  const teasers = teasersOf(outline, core)
  const start = headline && headline.box.index < core.index ? headline.box.index : 0
  const isCaption = ({ box, weight }: Line): boolean =>
    marks[box.index] === Hint.Caption && weight > CAPTION_WEIGHT && contains(core, box)
  const isCandidate = (line: Line): boolean =>
    (!marks[line.box.index] || isCaption(line)) &&
    !teasers[line.box.index] &&
    line !== headline &&
    line.box.last >= start
  const root = widen(outline, core, headline, isCandidate)
  const isLead = (line: Line): boolean =>
    start > 0 &&
    line.box.index < root.index &&
    !line.heading &&
    prose(line) > LEAD_WEIGHT &&
    ENDS_SENTENCE.test(line.text)
  const lines = outline.lines.filter(
    (line) => (contains(root, line.box) || isLead(line)) && isCandidate(line) && !saysFurniture(line),
  )
  return withoutRepeats(trim(lines)).filter(
    (line) => !isLink(line) || line.weight < TITLE_WEIGHT || IS_ADDRESS.test(line.text),
  )
}

/** Climbs from the core for as long as that adds more prose than links. */
function widen(
  outline: Outline,
  core: Box,
  headline: Line | undefined,
  isCandidate: (line: Line) => boolean,
): Box {
  const scores = totals(outline, (line) => {
    if (!isCandidate(line)) return 0
    if (isLink(line)) return -line.weight
    return line.heading && !ENDS_SENTENCE.test(line.text) ? 0 : prose(line)
  })
  const hasTwin = (box: Box, parent: Box): boolean => {
    for (let at = parent.index + 1; at <= parent.last; at = outline.boxes[at].last + 1) {
      const { tag, className } = outline.boxes[at]
      if (at !== box.index && tag === box.tag && className === box.className && scores[at] > 0) return true
    }
    return false
  }
  let root = core
  for (let inner = core, box = core.parent; box; inner = box, box = box.parent) {
    if (inner.hints & Hint.Main) break
    if (inner.tag.name === 'article' && headline && contains(inner, headline.box)) break
    const isSection = inner.tag.name === 'section' || box.hints & Hint.Body || hasTwin(inner, box)
    const gain = isSection ? SECTION_GAIN : WORTHWHILE_GAIN
    if (scores[box.index] > Math.max(0, scores[root.index]) * (1 + gain)) root = box
  }
  return root
}

/** Marks the small boxes that hold a linked title and come several of a kind: cards for other stories. */
function teasersOf(outline: Outline, core: Box): Uint8Array {
  const weights = totals(outline, (line) => line.weight)
  const titles = totals(outline, (line) => Number(isLink(line) && line.weight >= TITLE_WEIGHT))
  const kinds = new Map<string, Box[]>()
  for (const box of outline.boxes) {
    const isCard = titles[box.index] > 0 && weights[box.index] <= MAX_TEASER_WEIGHT && box.last > box.index
    if (!isCard || contains(box, core)) continue
    const key = `${box.parent?.index} ${kindOf(box)}`
    if (!kinds.get(key)?.push(box)) kinds.set(key, [box])
  }
  const teasers = new Uint8Array(outline.boxes.length)
  for (const kind of kinds.values()) {
    if (kind.length >= MIN_TEASERS) for (const box of kind) teasers.fill(1, box.index, box.last + 1)
  }
  return teasers
}

/** Drops what stands before the first sentence and after the last, unless it is made as the paragraphs are. */
function trim(lines: Line[]): Line[] {
  const longest = lines.reduce((a, b) => (prose(b) > prose(a) ? b : a), lines[0])
  const isText = (line: Line): boolean => {
    const { box, weight, text, heading } = line
    if (
      isLink(line) ||
      (line !== longest && isDateline(line) && !ENDS_SENTENCE.test(text) && line === lines[0])
    )
      return false
    if (box.parent === longest.box.parent && box.tag === longest.box.tag) return true
    if (heading) return weight > LEAD_WEIGHT && ENDS_SENTENCE.test(text)
    return weight > PARAGRAPH_WEIGHT || ENDS_SENTENCE.test(text) || ITEM_TAGS.test(box.tag.name)
  }
  return lines.slice(lines.findIndex(isText), lines.findLastIndex(isText) + 1)
}

/** Pages hold a paragraph twice for two screen widths, and again as a pull quote. */
function withoutRepeats(lines: Line[]): Line[] {
  const seen = new Set<string>()
  return lines.filter(({ text, weight }) => weight < PARAGRAPH_WEIGHT || (!seen.has(text) && seen.add(text)))
}
