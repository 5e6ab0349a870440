import { parseDate } from './date.ts'
import { Hint } from './hints.ts'
import { type Box, contains, type Line, type Outline } from './outline.ts'
import { kindOf, marksOf, prose, saysFurniture } from './tally.ts'

const THREAD_ADDRESS =
  /[/.](?:forums?|bbs\w*|discuss\w*|community|answers?|ask)\.|\/(?:t|threads?|topics?|questions?|discussions?|d(?=\/\d)|comments|forums?|bbs)[/?-]|viewtopic|showthread|viewthread/i
const THREAD_CLASS = /\b(?:forum|bbs|thread|question|discussion)\b|\btopic[-_](?:detail|title|content)/i
const FORUM_SOFTWARE = /discourse|discuz|phpbb|phpwind|vbulletin|xenforo|mybb|flarum|nodebb|forum/i
// Both were set by halving and doubling them under `npm run bench -- extraction`.
/** A kind of box holds posts if one of its lines has this much prose… */
const POST_PROSE = 25
/** …and this share of all that it holds is prose. */
const POST_PROSE_SHARE = 0.3
/** A line that comes this often is the forum's and not a member's: "This reply was deleted". */
const MAX_REPEATS = 3
/** The kind of a box without a class is its path from one that has, cut to this length. */
const KIND_LENGTH = 60

/** An address alone is not enough: manuals have `/topics/` too, but no authors or dates. */
export function isThread(
  { metadata, lines, boxes }: Outline,
  url: string,
  headline: Line | undefined,
): boolean {
  if (metadata.isThread || FORUM_SOFTWARE.test(metadata.meta.get('generator') ?? '')) return true
  let wrapper = metadata.published ? undefined : headline?.box
  while (wrapper && !THREAD_CLASS.test(wrapper.className)) wrapper = wrapper.parent
  if (wrapper && boxes.some((box) => box.hints & Hint.Comment)) return true
  return (
    THREAD_ADDRESS.test(url) &&
    (boxes.some((box) => box.hints & (Hint.Label | Hint.Comment)) ||
      lines.some((line) => !prose(line) && parseDate(line.text)))
  )
}

/** The headline and the posts of a discussion, in which replies are as much the text as the question is. */
export function threadLines(outline: Outline, core: Box, holders: Box[], headline: Line | undefined): Line[] {
  const marks = threadMarks(outline, core, headline)
  const kinds = kindsOf(outline)
  const holderOf = (line: Line): Box => holders[line.box.index]
  const kindAt = (line: Line): string => kinds[holderOf(line).index]
  const start = headline && headline.box.index <= core.last ? outline.lines.indexOf(headline) + 1 : 0
  let lines = outline.lines
    .slice(start)
    .filter((line) => !(marks[line.box.index] & ~Hint.Comment) && !saysFurniture(line))
  // Where answers are posts in their own right, what is called a comment is a remark on one of them.
  const uncommented = lines.filter((line) => !marks[line.box.index])
  if (new Set(uncommented.map(holderOf).filter((box) => box.hints & Hint.Body)).size > 1) lines = uncommented
  const postKinds = new Set(postKindsOf(lines, kindAt))
  const [commonest] = postKinds
  const posts = withoutRefrains(lines.filter((line) => postKinds.has(kindAt(line))))
  const last = posts.findLastIndex(
    (line) => kindAt(line) === commonest || marks[line.box.index] || contains(core, line.box),
  )
  return last < 0 ? [] : [...outline.lines.slice(start - 1, start), ...posts.slice(0, last + 1)]
}

/** Whatever wraps the core wraps the other posts too. */
function threadMarks(outline: Outline, core: Box, headline: Line | undefined): Uint8Array {
  const wrappers = new Set<string>()
  for (let box: Box | undefined = core; box; box = box.parent) if (box.className) wrappers.add(kindOf(box))
  return marksOf(
    outline,
    (box) =>
      contains(box, core) ||
      contains(box, headline?.box ?? core) ||
      (!(box.hints & Hint.Hidden) && wrappers.has(kindOf(box))),
  )
}

function kindsOf({ boxes }: Outline): string[] {
  const kinds: string[] = []
  for (const box of boxes) {
    const parent = box.className ? undefined : box.parent
    kinds.push(parent ? `${kinds[parent.index].slice(-KIND_LENGTH)}>${box.tag.name}` : kindOf(box))
  }
  return kinds
}

/** The kinds of box that hold posts, the one with the most prose first. One long post vouches for the short. */
function postKindsOf(lines: Line[], kindAt: (line: Line) => string): string[] {
  const tallies = new Map<string, { prose: number; weight: number; longest: number }>()
  for (const line of lines) {
    const tally = tallies.get(kindAt(line)) ?? { prose: 0, weight: 0, longest: 0 }
    const own = line.heading ? 0 : prose(line)
    tallies.set(kindAt(line), {
      prose: tally.prose + own,
      weight: tally.weight + line.weight,
      longest: Math.max(tally.longest, own),
    })
  }
  return [...tallies]
    .sort(([, a], [, b]) => b.prose - a.prose)
    .filter(([, { prose, weight, longest }], rank) =>
      rank === 0 ? prose > 0 : longest >= POST_PROSE && prose > POST_PROSE_SHARE * weight,
    )
    .map(([kind]) => kind)
}

function withoutRefrains(lines: Line[]): Line[] {
  const counts = new Map<string, number>()
  for (const { text } of lines) counts.set(text, (counts.get(text) ?? 0) + 1)
  return lines.filter(({ text }) => (counts.get(text) ?? 0) <= MAX_REPEATS)
}
