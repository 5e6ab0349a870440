import { fold } from '../../text/fold.ts'
import { isHan } from '../../text/han.ts'
import { syllablesOf, syllableTable } from '../../text/pinyin.ts'

// A completion is found by its characters, by its pinyin (yinhang, yinh) or by its initials (yh).
// Reading every title aloud would take seconds, so a completion is filed under all the ways that it might
// begin, and only those about to be shown are read properly.

/** With three, the longest shelf holds about one completion in fifty. */
const SHELF_LETTERS = 3
const NONE: readonly string[] = []

let readings: Map<string, string[]> | undefined

/** Every syllable that a character can be read as. */
function readingsOf(character: string): readonly string[] {
  if (!isHan(character.charCodeAt(0))) return NONE
  if (!readings) {
    readings = new Map()
    for (const [syllable, characters] of syllableTable()) {
      for (const one of characters) readings.set(one, [...(readings.get(one) ?? NONE), syllable])
    }
  }
  return readings.get(character) ?? NONE
}

/** Text as it is compared: folded, without spaces or punctuation, but with the signs of `c++` and `c#`. */
export const keyOf = (text: string): string => fold(text).replace(/[^\p{L}\p{N}+#]+/gu, '')

/** The shelf that holds every completion of a typed key: its first Latin letters, or else its first character. */
export const shelfFor = (typed: string): string =>
  /^[!-~]+/.exec(typed)?.[0].slice(0, SHELF_LETTERS) ?? typed[0]

/** The shelves that a completion is filed on. */
export function shelvesOf(key: string): Set<string> {
  const shelves = new Set([key[0]])
  const file = (head: string, index: number, initials: boolean): void => {
    if (index === key.length) return
    for (const sound of key[index] <= '~' ? [key[index]] : readingsOf(key[index])) {
      const longer = head + (initials ? sound[0] : sound)
      const last = Math.min(longer.length, SHELF_LETTERS)
      for (let length = head.length + 1; length <= last; length++) shelves.add(longer.slice(0, length))
      if (longer.length < SHELF_LETTERS) file(longer, index + 1, initials)
    }
  }
  file('', 0, false)
  file('', 0, true)
  return shelves
}

/** Whether `typed` could begin `key` under some reading of its characters. Quick, and errs towards yes. */
export function mightSpell(typed: string, key: string): boolean {
  return spells(typed, 0, key, 0) || abbreviates(typed, key)
}

function spells(typed: string, at: number, key: string, index: number): boolean {
  if (at >= typed.length) return true
  if (index >= key.length) return false
  if (typed[at] === key[index]) return spells(typed, at + 1, key, index + 1)
  for (const syllable of readingsOf(key[index])) {
    if (syllable[0] !== typed[at]) continue
    if (typed.startsWith(syllable, at) && spells(typed, at + syllable.length, key, index + 1)) return true
    if (typed.length - at < syllable.length && syllable.startsWith(typed.slice(at))) return true
  }
  return false
}

function abbreviates(typed: string, key: string): boolean {
  if (typed.length > key.length) return false
  for (let at = 0; at < typed.length; at++) {
    if (typed[at] !== key[at] && !readingsOf(key[at]).some((syllable) => syllable[0] === typed[at]))
      return false
  }
  return true
}

/** Whether `typed` begins `key` as its words are really read: yinhang for 银行, and never yinxing. */
export function doesSpell(typed: string, key: string): boolean {
  let shared = 0
  while (shared < typed.length && typed[shared] === key[shared]) shared++
  if (shared === typed.length) return true
  const rest = typed.slice(shared)
  // The characters that follow may decide a reading, so a few more are read than were typed.
  const head = key.slice(0, typed.length + 2)
  const sounds = syllablesOf(head)
  const each: string[] = []
  for (const sound of sounds) {
    if (isHan(head.charCodeAt(each.length))) each.push(sound)
    else each.push(...sound.split(''))
  }
  const later = each.slice(shared)
  return [later, later.map((sound) => sound[0])].some((spelling) => spelling.join('').startsWith(rest))
}
