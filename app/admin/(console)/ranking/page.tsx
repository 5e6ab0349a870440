'use client'

import type { ReactNode } from 'react'
import { MODELS, type Model, type SearchAnswer } from '../../../../lib/search/types.ts'
import { useApi, withQuery } from '../../kit/api.ts'
import { Ask } from '../../kit/ask.tsx'
import { count, milliseconds, readableUrl, rounded } from '../../kit/format.ts'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { Link, useParameter } from '../../kit/links.tsx'
import { Empty, Loaded } from '../../kit/status.tsx'
import { ScoreParts } from './score.tsx'

const NAMES: Record<Model, Phrase> = {
  bm25: ['BM25 (the default)', 'BM25（默认）'],
  tfidf: ['TF-IDF cosine', '向量空间（TF-IDF）'],
  inference: ['Inference network', '推理网络'],
  boolean: ['Boolean, unranked', '布尔（不排序）'],
}

function Ranking({ q, model }: { q: string; model: Model }): ReactNode {
  const t = useTranslate()
  const answer = useApi<SearchAnswer>(withQuery('/search', { q, model, explain: true }))
  const { total, tookMs = null } = answer.data ?? {}
  const found = total && `${total.exact ? '' : '≈ '}${count(total.value)}`
  return (
    <Card
      title={t(...NAMES[model])}
      hint={found && `${t(`${found} found`, `${found} 条结果`)} · ${milliseconds(tookMs)}`}
    >
      <Loaded from={answer}>
        {({ hits }) =>
          hits.length === 0 ? (
            <Empty>{t('Nothing found.', '没有结果。')}</Empty>
          ) : (
            <ol>
              {hits.map((hit, rank) => (
                <li key={hit.url} className="border-line border-t py-2">
                  <div className="flex gap-2">
                    <span className="w-5 shrink-0 text-muted tabular-nums">{rank + 1}</span>
                    <span className="wrap-anywhere line-clamp-2" title={hit.title}>
                      <Link href={withQuery('/admin/inspect', { url: hit.url, q })}>
                        {hit.title || readableUrl(hit.url)}
                      </Link>
                    </span>
                  </div>
                  {!!hit.explanation?.length && (
                    <details open={rank === 0} className="mt-1 space-y-1">
                      <summary className="text-muted text-xs">
                        {t('Score', '得分')} {rounded(hit.score)}
                        {hit.match === 'partial' && t(', partial match', '，部分匹配')}
                      </summary>
                      <ScoreParts hit={hit} />
                    </details>
                  )}
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Card>
  )
}

export default function Models(): ReactNode {
  const t = useTranslate()
  const [q, setQuery] = useParameter('q')
  return (
    <Screen
      title={t('Ranking', '排序模型')}
      hint={t('How each model ranks the same query, and why.', '同一个查询在各模型下的排序及其依据。')}
    >
      <Card>
        <Ask label={t('Query', '查询')} submit={t('Compare', '比较')} value={q} onChange={setQuery} />
        {!q && (
          <Empty>
            {t('Type a query to see the four models side by side.', '输入查询，并排比较四种模型。')}
          </Empty>
        )}
      </Card>
      <div className="grid items-start gap-3 sm:grid-cols-2 xl:grid-cols-4">
        {q && MODELS.map((model) => <Ranking key={model} q={q} model={model} />)}
      </div>
    </Screen>
  )
}
