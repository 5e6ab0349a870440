import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'

/** Menu entries, buttons and datelines are shorter than this. Only what a line has beyond it counts as prose. */
const LABEL_WEIGHT = 30
const NOT_TEXT = Hint.Furniture | Hint.Label | Hint.Caption | Hint.Hidden | Hint.Comment
/** Elements that are parts of a text, never the holder of one. */
const TEXT_PARTS = new Set(
  'p li ul ol dl dt dd pre blockquote table tbody thead tr th h1 h2 h3 h4 h5 h6'.split(' '),
)

const MAX_NOTICE_WEIGHT = 400
const NOTICES = [
  /^(?:advert(?:isement)?|sponsored|广告|share(?: this)?|loading)[\s.…:]*$/i,
  /^(?:related|read (?:more|also|next)|see also|more|also read|watch|tags?|photo|image|source)\s*:/i,
  /^[（(【]?(?:相关(?:阅读|链接|新闻)|[上下]一[篇条页]|分享到?|责任编辑|责编)\s*[:：]/,
  /^(?:click here|sign up|subscribe|follow us)\b/i,
  /\b(?:sign up|subscribe) (?:for|to) [^.]{0,60}\bnewsletters?\b/i,
  /^(?:(?:copyright )?©|copyright \d|版权所有)|all rights reserved|ICP[备证]/i,
]

/** Whether a line is there to be clicked and not read. */
export function isLink(line: Line): boolean {
  return line.linkWeight > 0.7 * line.weight && line.weight - line.linkWeight < 2 * LABEL_WEIGHT
}

export function prose(line: Line): number {
  return isLink(line) ? 0 : Math.max(0, line.weight - line.linkWeight - LABEL_WEIGHT)
}

/** For each box, the sum of a value over all the lines inside it. */
export function totals({ boxes, lines }: Outline, value: (line: Line) => number): Float64Array {
  const sums = new Float64Array(boxes.length)
  for (const line of lines) sums[line.box.index] += value(line)
  for (let i = boxes.length - 1; i > 0; i--) sums[(boxes[i].parent as Box).index] += sums[i]
  return sums
}

/** For each box, the nearest one around it, or itself, that can hold a text. */
export function holdersOf({ boxes }: Outline): Box[] {
  const holders: Box[] = []
  for (const box of boxes) {
    const isPart = (!box.tag.isBlock && box.last === box.index) || TEXT_PARTS.has(box.tag.name)
    holders.push(isPart && box.parent ? holders[box.parent.index] : box)
  }
  return holders
}

/** Boxes that one template made share this. */
export function kindOf(box: Box): string {
  const space = box.className.indexOf(' ')
  return `${box.tag.name}.${space > 0 ? box.className.slice(0, space) : box.className}`
}

/** For each box, the hints of it and of the boxes around it that say "not text", less those of excused boxes. */
export function marksOf({ boxes }: Outline, isExcused: (box: Box) => boolean): Uint8Array {
  const marks = new Uint8Array(boxes.length)
  for (const box of boxes) {
    const own = box.hints & NOT_TEXT
    if (box.parent) marks[box.index] = marks[box.parent.index] | (own && !isExcused(box) ? own : 0)
  }
  return marks
}

export function commonAncestor(box: Box, other: Box): Box {
  let ancestor = box
  while (!contains(ancestor, other)) ancestor = ancestor.parent as Box
  return ancestor
}

/** Whether a line is furniture by its wording. */
export function saysFurniture(line: Line): boolean {
  return line.weight < MAX_NOTICE_WEIGHT && NOTICES.some((notice) => notice.test(line.text))
}
