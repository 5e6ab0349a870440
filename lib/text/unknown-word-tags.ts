import { readFileSync } from 'node:fs'
import { jiebaFile } from './dictionary.ts'

/** The classes that take new words: nouns, people, transliterations, places, organisations, brands and so on. */
const OPEN_TAGS = ['n', 'nr', 'nrt', 'ns', 'nt', 'nz', 'v', 'a', 'd', 'm']
/** The log-probability of a character never seen in a state: a little under the rarest that was. */
const UNSEEN = -14

interface Model {
  /** Log-probabilities by state, such as `B,nr` for the beginning of a person's name. */
  starts: Map<string, number>
  emissions: Map<string, Map<string, number>>
}

let model: Model | undefined

/** jieba's hidden Markov model of parts of speech, which nodejieba ships but does not use. */
function readModel(): Model {
  const rowsOf = (name: string): string[][] =>
    readFileSync(jiebaFile(`pos_dict/${name}`), 'utf8')
      .split('\n')
      .filter((line) => OPEN_TAGS.includes(line.slice(2, line.indexOf(':'))))
      .map((line) => line.split(':'))
  const emissionsOf = (list: string): Map<string, number> =>
    new Map(list.split(';').map((entry) => [entry[0], Number(entry.slice(2))]))
  return {
    starts: new Map(rowsOf('prob_start.utf8').map(([state, value]) => [state, Number(value)])),
    emissions: new Map(rowsOf('prob_emit.utf8').map(([state, list]) => [state, emissionsOf(list)])),
  }
}

/** The likeliest part of speech of a Han word, judged by its characters alone. */
export function guessTag(word: string): string {
  model ??= readModel()
  const { starts, emissions } = model
  const placeOf = (at: number): string =>
    word.length === 1 ? 'S' : at === 0 ? 'B' : at < word.length - 1 ? 'M' : 'E'
  const scores = OPEN_TAGS.map((tag) => {
    let score = starts.get(`${placeOf(0)},${tag}`) ?? UNSEEN
    for (let at = 0; at < word.length; at++)
      score += emissions.get(`${placeOf(at)},${tag}`)?.get(word[at]) ?? UNSEEN
    return score
  })
  return OPEN_TAGS[scores.indexOf(Math.max(...scores))]
}
