import { readFileSync } from 'node:fs'
import { jiebaFile } from './dictionary.ts'

/** A character begins a word, ends one, lies inside one or is one, in the order of the model's file. */
const [END, SINGLE, STATES] = [1, 3, 4]
/** The log-probability that a character which the model never saw alone stands alone; lower than any that it saw. */
const UNSEEN = -40

interface Model {
  /** Log-probabilities: by state, by state and next state, and by character and state. */
  starts: number[]
  transitions: number[][]
  emissions: Float32Array
}

let model: Model | undefined

function readModel(): Model {
  const rows = readFileSync(jiebaFile('hmm_model.utf8'), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
  const [starts, ...transitions] = rows.slice(0, 1 + STATES).map((row) => row.split(' ').map(Number))
  const emissions = new Float32Array(0x10000 * STATES).fill(-Infinity)
  for (let at = SINGLE; at < emissions.length; at += STATES) emissions[at] = UNSEEN
  for (const [state, row] of rows.slice(1 + STATES).entries()) {
    for (const entry of row.split(','))
      emissions[entry.charCodeAt(0) * STATES + state] = Number(entry.slice(2))
  }
  return { starts, transitions, emissions }
}

/** Joins characters that the dictionary left apart into likely words: Viterbi over jieba's hidden Markov model. */
export function guessWords(text: string): string[] {
  model ??= readModel()
  const { starts, transitions, emissions } = model
  const characters = [...text]
  const scores = new Array<number>(characters.length * STATES).fill(-Infinity)
  const earlier = new Array<number>(scores.length).fill(SINGLE)
  for (let at = 0; at < characters.length; at++) {
    for (let state = 0, cell = at * STATES; state < STATES; state++, cell++) {
      if (at === 0) scores[cell] = starts[state]
      for (let before = 0; at > 0 && before < STATES; before++) {
        const score = scores[(at - 1) * STATES + before] + transitions[before][state]
        if (score <= scores[cell]) continue
        scores[cell] = score
        earlier[cell] = before
      }
      scores[cell] += emissions[characters[at].charCodeAt(0) * STATES + state]
    }
  }
  const words: string[] = []
  const last = scores.length - STATES
  let state = scores[last + END] >= scores[last + SINGLE] ? END : SINGLE
  for (let at = characters.length - 1; at >= 0; state = earlier[at-- * STATES + state]) {
    if (state === END || state === SINGLE) words.push(characters[at])
    else words[words.length - 1] = characters[at] + words[words.length - 1]
  }
  return words.reverse()
}
