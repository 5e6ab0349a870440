import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'
import { commonAncestor, isLink, marksOf, prose, saysFurniture, totals } from './tally.ts'

/** A wider box is taken if it adds this share to the prose. Low, as a manual has little on it but the manual. */
const WORTHWHILE_GAIN = 0.05
const LINK_COST = 0.3
/** A box that calls itself furniture is believed when this share of it is links. */
const MENU_LINK_SHARE = 0.4
const ALWAYS_FURNITURE = new Set(['nav', 'footer', 'button', 'select', 'noscript', 'dialog'])

/**
 * The lines of a manual, a table, a list of links or a home page: everything in the content area. Hints count
 * for little inside it, where a `sidebar` is a note and a `signature` is a method's.
 */
export function referenceLines(outline: Outline, core: Box, headline: Line | undefined): Line[] {
  const weights = totals(outline, (line) => line.weight)
  const links = totals(outline, (line) => line.linkWeight)
  const main = outline.boxes.find((box) => box.hints & Hint.Main && weights[box.index] > 0)
  const isMenu = (box: Box): boolean =>
    ALWAYS_FURNITURE.has(box.tag.name) ||
    ((box.hints & Hint.Furniture) > 0 && links[box.index] > MENU_LINK_SHARE * weights[box.index])
  const isWrapper = (box: Box): boolean => {
    if (main && contains(box, main)) return true
    if (headline && contains(box, headline.box)) return contains(box, core) || !isMenu(box)
    // To hold the core is not enough: on a page of links, the only prose may be in the footer.
    if (headline && box.hints & Hint.Frame) return false
    return contains(box, core) && weights[box.index] > weights[0] / 2
  }
  const strict = marksOf(outline, isWrapper)
  const root = main ?? widen(outline, core, strict, headline)
  const inRoot = outline.lines.filter((line) => contains(root, line.box))
  const isProse = (line: Line): boolean => !strict[line.box.index] && prose(line) > 0 && !saysFurniture(line)
  const first = inRoot.find(isProse)?.box.index ?? Number.POSITIVE_INFINITY
  const last = inRoot.findLast(isProse)?.box.index ?? 0
  const inText = textAreas(
    outline,
    inRoot.filter((line) => line === headline || isProse(line)),
  )
  const marks = marksOf(outline, (box) => {
    if (isWrapper(box)) return true
    if (isMenu(box)) return false
    if (first < box.index && box.index < last) return true
    if (box.hints & (Hint.Comment | Hint.Frame)) return false
    // Tabs, folded answers and the variants for each platform are hidden until a script shows them.
    if (box.hints & Hint.Hidden) return inText[box.index] === 1 && !(box.hints & Hint.Furniture)
    return inText[box.index] === 1 || (contains(main ?? core, box) && (main ?? core).index > 0)
  })
  return inRoot.filter((line) => !marks[line.box.index] || (line === headline && main && !isLink(line)))
}

/** Marks all that is inside a box whose own children are the headline or paragraphs of the text. */
function textAreas({ boxes }: Outline, text: Line[]): Uint8Array {
  const inside = new Uint8Array(boxes.length)
  for (const { box } of text) {
    const isParagraph = box.tag.heading || box.tag.name === 'p' || box.className.includes('para')
    if (isParagraph && box.parent?.parent) inside[box.parent.index] = 1
  }
  for (const { index, parent } of boxes) if (parent) inside[index] |= inside[parent.index]
  return inside
}

function widen(outline: Outline, core: Box, marks: Uint8Array, headline: Line | undefined): Box {
  if (marks[core.index]) return outline.boxes[0]
  const scores = totals(outline, (line) => {
    if (marks[line.box.index] || saysFurniture(line)) return 0
    return isLink(line) ? -LINK_COST * line.weight : prose(line)
  })
  let root =
    headline && !marks[headline.box.index] && !isLink(headline) ? commonAncestor(core, headline.box) : core
  for (let box = root.parent; box; box = box.parent) {
    if (scores[box.index] > Math.max(0, scores[root.index]) * (1 + WORTHWHILE_GAIN)) root = box
  }
  return root
}
