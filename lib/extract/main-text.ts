import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'

export interface Parts {
  main: Line[]
  comments: Line[]
  aside: Line[]
}

const NOT_TEXT = Hint.Furniture | Hint.Label | Hint.Hidden | Hint.Comment

function totals({ boxes, lines }: Outline, value: (line: Line) => number): Float64Array {
  const sums = new Float64Array(boxes.length)
  for (const line of lines) sums[line.box.index] += value(line)
  for (let i = boxes.length - 1; i > 0; i--) sums[(boxes[i].parent as Box).index] += sums[i]
  return sums
}

const prose = (line: Line): number => Math.max(0, line.weight - line.linkWeight - 30)

/** Sorts a page's lines into its main text, its readers' comments and the rest. */
export function divide(outline: Outline): Parts {
  const { boxes, lines } = outline
  const all = totals(outline, prose)
  const marks = new Uint8Array(boxes.length)
  for (const { index, parent, hints } of boxes) {
    if (parent) marks[index] = marks[parent.index] | (all[index] > 0.7 * all[0] ? 0 : hints & NOT_TEXT)
  }
  const scores = totals(outline, (line) =>
    marks[line.box.index] ? -0.1 * line.weight : prose(line) - 0.3 * line.linkWeight,
  )
  let best = boxes[0]
  for (const box of boxes) if (scores[box.index] > Math.max(0, scores[best.index])) best = box
  const parts: Parts = { main: [], comments: [], aside: [] }
  for (const line of lines) {
    const mark = marks[line.box.index]
    if (mark === Hint.Comment) parts.comments.push(line)
    else parts[!mark && contains(best, line.box) ? 'main' : 'aside'].push(line)
  }
  return parts
}
