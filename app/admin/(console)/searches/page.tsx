'use client'

import type { ReactNode } from 'react'
import type { QueryCount, SearchSummary } from '../../../../lib/portal/statistics.ts'
import { API, useApi, withQuery } from '../../kit/api.ts'
import { buttonClass } from '../../kit/button.tsx'
import { Chart, type Point } from '../../kit/chart.tsx'
import { count, milliseconds, percent, useTime } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Choice, Columns, Figures, Screen } from '../../kit/layout.tsx'
import { Link, useParameter } from '../../kit/links.tsx'
import { Loaded } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { BlockedTerms } from './blocked-terms.tsx'

type Period = { days: string; utcOffset: number }

function Summary({ summary }: { summary: SearchSummary }): ReactNode {
  const t = useTranslate()
  const day = useTime({ month: 'short', day: 'numeric', timeZone: 'UTC' })
  const series = [
    ['searches', t('Searches', '搜索次数')],
    ['noResult', t('With no result', '无结果')],
    ['clicked', t('With a click', '有点击')],
  ] as const
  const latency = (ms: number): string => milliseconds(summary.searches > 0 ? ms : null)
  const points = (key: (typeof series)[number][0]): Point[] =>
    summary.trend.map((row) => ({ label: day(row.day), value: row[key] }))
  return (
    <>
      <div className="grid gap-3 md:grid-cols-3">
        {series.map(([key, title]) => (
          <Chart
            key={key}
            title={title}
            shape="bars"
            headline={count(summary[key])}
            points={points(key)}
            format={count}
          />
        ))}
      </div>
      <Figures
        items={[
          [t('Click rate', '点击率'), summary.searches > 0 ? percent(summary.clickRate) : '–'],
          [t('Mean latency', '平均耗时'), latency(summary.meanMs)],
          [t('95% answered within', '95% 的搜索快于'), latency(summary.p95Ms)],
        ]}
      />
    </>
  )
}

function Queries({ kind, period }: { kind: 'top' | 'empty'; period: Period }): ReactNode {
  const t = useTranslate()
  const isTop = kind === 'top'
  return (
    <Card
      title={isTop ? t('Top queries', '热门查询') : t('Queries with no result', '无结果的查询')}
      actions={
        <a
          href={API + withQuery('/searches/queries.csv', { kind, ...period })}
          className={buttonClass('quiet')}
        >
          {t('Export CSV', '导出 CSV')}
        </a>
      }
    >
      <PagedTable<QueryCount>
        key={period.days}
        path={withQuery('/searches/queries', { kind, ...period })}
        limit={10}
        empty={t('None in this period.', '这段时间内没有记录。')}
        columns={[
          [
            t('Query', '查询'),
            ({ query }) => <Link href={withQuery('/admin/ranking', { q: query })}>{query}</Link>,
          ],
          [t('Searches', '次数'), ({ searches }) => count(searches), 'number'],
          isTop
            ? [t('Click rate', '点击率'), ({ clickRate }) => percent(clickRate), 'number']
            : [t('Visitors', '访客数'), ({ visitors }) => count(visitors), 'number'],
        ]}
      />
    </Card>
  )
}

export default function Searches(): ReactNode {
  const t = useTranslate()
  const [days, setDays] = useParameter('days', '7')
  const period = { days, utcOffset: -new Date().getTimezoneOffset() }
  const summary = useApi<SearchSummary>(withQuery('/searches/summary', period))
  return (
    <Screen
      title={t('Searches', '搜索统计')}
      hint={t('What visitors look for, and whether they find it.', '访客在搜什么，有没有搜到。')}
      actions={
        <Choice
          options={['7', '30', '90'].map((n) => [n, t(`${n} days`, `${n} 天`)])}
          value={days}
          onChange={setDays}
        />
      }
    >
      <Loaded from={summary}>{(loaded) => <Summary summary={loaded} />}</Loaded>
      <Columns>
        <Queries kind="top" period={period} />
        <Queries kind="empty" period={period} />
      </Columns>
      <BlockedTerms />
    </Screen>
  )
}
