import type { ReactNode } from 'react'
import useSWR from 'swr'
import { type Hit, MAX_DEPTH, MAX_LIMIT, type SearchAnswer } from '../../../../lib/search/types.ts'
import { call, withQuery } from '../../kit/api.ts'
import { Ask } from '../../kit/ask.tsx'
import { count, rounded } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Columns } from '../../kit/layout.tsx'
import { useParameter } from '../../kit/links.tsx'
import { Loaded, Notice } from '../../kit/status.tsx'
import { ScoreParts } from '../ranking/score.tsx'

/** The hits of a query, as far down as the one that is `url` or that `url` was folded into. */
async function hitsDownTo(q: string, url: string): Promise<{ hits: Hit[]; place: number }> {
  const hits: Hit[] = []
  for (let offset = 0; offset === hits.length && offset < MAX_DEPTH; offset += MAX_LIMIT) {
    const path = withQuery('/search', { q, offset, limit: MAX_LIMIT, explain: true })
    hits.push(...(await call<SearchAnswer>('GET', path)).hits)
    const place = hits.findIndex((hit) => hit.url === url || hit.duplicates.includes(url))
    if (place >= 0) return { hits, place }
  }
  return { hits, place: -1 }
}

function Standing({ url, hits, place }: { url: string; hits: Hit[]; place: number }): ReactNode {
  const t = useTranslate()
  const hit = hits[place]
  if (!hit) {
    const listed = count(hits.length)
    return (
      <Notice tone="warn">
        {hits.length < MAX_DEPTH
          ? t(
              `It is not among the ${listed} results: it lacks the query’s words, or a filter leaves it out.`,
              `${listed} 条结果中没有它：页面不含查询中的词，或被筛选条件排除。`,
            )
          : t(`It is not among the first ${listed} results.`, `它不在前 ${listed} 条结果中。`)}
      </Notice>
    )
  }
  const missing = hit.missing.join(', ')
  return (
    <>
      <Notice tone="accent">
        {t(`It is result number ${place + 1}. `, `它排在第 ${place + 1} 位。`)}
        {hit.url !== url && t('It is folded into a near-duplicate. ', '它被折叠到了一个内容相近的结果中。')}
        {missing &&
          t(
            `It lacks ${missing}, so every full match comes first.`,
            `它缺少“${missing}”，因此排在所有完全匹配之后。`,
          )}
      </Notice>
      <Columns>
        {[...new Set([hit, hits[0]])].map((shown) => (
          <div key={shown.url} className="min-w-0 space-y-2">
            <h3 className="flex justify-between gap-3 font-medium">
              <span className="truncate">
                {shown === hit ? t('This page', '此页面') : t('The first result: ', '第一名：') + shown.title}
              </span>
              {rounded(shown.score)}
            </h3>
            <ScoreParts hit={shown} />
          </div>
        ))}
      </Columns>
    </>
  )
}

export function Rank({ url }: { url: string }): ReactNode {
  const t = useTranslate()
  const [q, setQuery] = useParameter('q')
  const standing = useSWR(q ? ['standing', q, url] : null, () => hitsDownTo(q, url))
  return (
    <Card title={t('Why does it rank where it does?', '它为什么排在这个位置？')}>
      <Ask label={t('Query', '查询')} submit={t('Explain', '解释')} value={q} onChange={setQuery} />
      {q && <Loaded from={standing}>{(found) => <Standing url={url} {...found} />}</Loaded>}
    </Card>
  )
}
