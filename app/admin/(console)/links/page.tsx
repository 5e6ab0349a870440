'use client'

import type { ReactNode } from 'react'
import type { HubsAndAuthorities, RankedPage } from '../../../../lib/api/word-schemas.ts'
import { ActionButton } from '../../kit/actions.tsx'
import { call, useApi, withQuery } from '../../kit/api.ts'
import { Ask } from '../../kit/ask.tsx'
import { rounded } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { PageLink, useParameter } from '../../kit/links.tsx'
import { Empty, Loaded } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { LastRun, useAnalysis } from '../analysis.tsx'
import { Graph } from './graph.tsx'

export default function LinkAnalysis(): ReactNode {
  const t = useTranslate()
  const [q, setQuery] = useParameter('q')
  const hits = useApi<HubsAndAuthorities>(q ? withQuery('/links/hits', { q }) : null)
  const analysis = useAnalysis('links')
  const unlinked = (
    <Empty>{t('The pages that match have no links between them.', '匹配的页面之间没有链接。')}</Empty>
  )
  return (
    <Screen
      title={t('Link analysis', '链接分析')}
      hint={t('What the links between your pages say about them.', '从页面之间的链接看页面的重要性。')}
    >
      <Card
        title={t('Hubs and authorities', '枢纽页与权威页')}
        hint={t(
          'On a topic, good hubs link to good authorities (HITS).',
          '在同一主题下，好的枢纽页会指向好的权威页（HITS）。',
        )}
      >
        <Ask label={t('Query', '查询')} submit={t('Draw', '绘制')} value={q} onChange={setQuery} />
        {q && (
          <Loaded from={hits}>
            {(graph) => (graph.links.length > 0 ? <Graph graph={graph} /> : unlinked)}
          </Loaded>
        )}
      </Card>
      <Card
        title={t('Pages by PageRank', 'PageRank 排行')}
        actions={
          <ActionButton
            label={t('Compute now', '立即计算')}
            act={() => call('POST', '/links/analyze')}
            done={t('The links are being analysed.', '正在分析链接。')}
          />
        }
      >
        <PagedTable<RankedPage>
          key={analysis?.finishedAt}
          path="/links/top"
          limit={10}
          empty={t(
            'PageRank is computed by itself once a site has been crawled.',
            '站点抓取完成后会自动计算 PageRank。',
          )}
          columns={[
            [t('Page', '页面'), ({ url, title }) => <PageLink url={url} title={title} />],
            [t('Times the average', '平均值的倍数'), ({ rank }) => rounded(rank), 'number'],
            [t('Link score', '链接得分'), ({ score }) => rounded(score), 'number'],
          ]}
        />
        <LastRun analysis={analysis} />
      </Card>
    </Screen>
  )
}
