// npm run bench -- extraction: main-text F1 on the public sets.
import { isHeldOut, readSet, scoresOf } from '../test/harness/extraction-sets.ts'

const mixed = readSet('mixed')
const sets = {
  articles: readSet('articles'),
  'mixed, articles': mixed.filter(({ kind }) => kind === 'article'),
  'mixed, forums': mixed.filter(({ kind }) => kind === 'forum'),
}
console.table(
  Object.entries(sets).map(([set, samples]) => {
    const { precision, recall, f1 } = scoresOf(samples)
    const heldOut = samples.filter(isHeldOut)
    return {
      set,
      pages: samples.length,
      precision: precision.toFixed(3),
      recall: recall.toFixed(3),
      F1: f1.toFixed(3),
      'held out': `${scoresOf(heldOut).f1.toFixed(3)} (${heldOut.length} pages)`,
      'as a file': scoresOf(samples, true).f1.toFixed(3),
    }
  }),
)
