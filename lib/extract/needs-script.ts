import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'

/** No more than "Loading, please wait…". */
const PLACEHOLDER_WEIGHT = 30
/** A couple of sentences. A page with more than this has something to index as it is. */
const SPARSE_WEIGHT = 200
const WAITING =
  /^\W*(?:\w+ (?:is )?)?loading(?: \w+)?\s*(?:$|[.…,!])|please wait|正在(?:加载|載入)|(?:加载|載入)中|请稍/i
const ASKS_FOR_SCRIPT = /(?:enable|requires?|启用|开启) ?javascript|javascript (?:is|enabled)/i
const WRITES =
  /\.(?:innerHTML|innerText|textContent)\s*\+?=(?!=)|(?:document\.write(?:ln)?|insertAdjacentHTML|\.html)\((?!\))/
/** Counters load themselves, and footers print the year, in the same ways. */
const WRITES_NO_CONTENT = /(?:<|%3C)scr|getFullYear/i

/** Whether a page has scripts and next to no text, with a sign that the scripts would supply it. */
export function needsScript({ metadata, boxes, lines }: Outline, main: readonly Line[]): boolean {
  if (!metadata.hasScript || weightOf(main) > 2 * SPARSE_WEIGHT) return false
  const isPlaceholder = (line: Line): boolean =>
    line.weight < SPARSE_WEIGHT &&
    !line.heading &&
    (WAITING.test(line.text) || ASKS_FOR_SCRIPT.test(line.text))
  const weight = weightOf(main.filter((line) => !isPlaceholder(line)))
  if (weight > SPARSE_WEIGHT) return false
  const leadsOn = metadata.references.some(({ kind }) => kind !== 'feed')
  if (weight <= PLACEHOLDER_WEIGHT && (!leadsOn || lines.some(isPlaceholder))) return true
  const writes = metadata.scripts.some((code) => WRITES.test(code) && !WRITES_NO_CONTENT.test(code))
  // Beside a form, as on a search page, a script writes only once someone has typed.
  const isFormInText = ({ tag, parent }: Box): boolean =>
    tag.name === 'form' && parent !== undefined && main.some((line) => contains(parent, line.box))
  if (writes && !boxes.some(isFormInText)) return true
  const isEmpty = (box: Box): boolean => !lines.some((line) => contains(box, line.box))
  return boxes
    .filter((box) => box.hints & (Hint.Mount | Hint.Main))
    .slice(0, 10)
    .some(isEmpty)
}

function weightOf(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + line.weight, 0)
}
