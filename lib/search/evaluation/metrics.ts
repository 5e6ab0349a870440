/** A query's judged documents and their grades. A grade of 1 or more is relevant. */
export type Judgements = ReadonlyMap<string, number>

/** Named as trec_eval's `P_10`, `recall`, `map`, `recip_rank` and `ndcg_cut_10` are defined. */
export interface Metrics {
  precision10: number
  recall: number
  map: number
  mrr: number
  ndcg10: number
}

const CUT = 10

const discountedGain = (grades: readonly number[]): number =>
  grades.slice(0, CUT).reduce((sum, grade, rank) => sum + Math.max(0, grade) / Math.log2(rank + 2), 0)

export function metricsOf(ranking: readonly string[], judgements: Judgements): Metrics {
  const relevant = [...judgements.values()].filter((grade) => grade >= 1).sort((a, b) => b - a)
  if (relevant.length === 0) return { precision10: 0, recall: 0, map: 0, mrr: 0, ndcg10: 0 }
  const grades = ranking.map((id) => judgements.get(id) ?? 0)
  const ranks = grades.flatMap((grade, index) => (grade >= 1 ? [index + 1] : []))
  return {
    precision10: ranks.filter((rank) => rank <= CUT).length / CUT,
    recall: ranks.length / relevant.length,
    map: ranks.reduce((sum, rank, found) => sum + (found + 1) / rank, 0) / relevant.length,
    mrr: ranks.length > 0 ? 1 / ranks[0] : 0,
    ndcg10: discountedGain(grades) / discountedGain(relevant),
  }
}

export function meanMetrics(all: readonly Metrics[]): Metrics {
  const mean = (name: keyof Metrics): number => all.reduce((sum, one) => sum + one[name], 0) / all.length
  return {
    precision10: mean('precision10'),
    recall: mean('recall'),
    map: mean('map'),
    mrr: mean('mrr'),
    ndcg10: mean('ndcg10'),
  }
}
