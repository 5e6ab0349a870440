import type { ReactNode } from 'react'
import type { Series } from '../../../lib/overview/series.ts'
import { Chart, type Point } from '../kit/chart.tsx'
import { bytes, count, milliseconds, useTime } from '../kit/format.ts'
import { useTranslate } from '../kit/language.tsx'

type Sample = Series['points'][number]

export function Trends({ series: { points, stepMinutes } }: { series: Series }): ReactNode {
  const t = useTranslate()
  const date = stepMinutes > 1 ? ({ month: 'short', day: 'numeric' } as const) : {}
  const time = useTime({ ...date, hour: '2-digit', minute: '2-digit' })
  const of = (key: Exclude<keyof Sample, 'at'>): Point[] =>
    points.map((point) => ({ label: time(point.at), value: point[key] }))
  const sum = (value: (point: Sample) => number): number =>
    points.reduce((total, point) => total + value(point), 0)
  const now = points[points.length - 1]
  const searches = sum((point) => point.searches)
  const meanMs = searches > 0 ? sum((point) => point.searches * (point.meanSearchMs ?? 0)) / searches : null
  return (
    <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      <Chart
        title={t('Searchable pages', '可搜索页面')}
        shape="line"
        points={of('documents')}
        format={count}
        headline={count(now.documents ?? 0)}
      />
      <Chart
        title={t('Pages fetched', '抓取量')}
        shape="bars"
        points={of('fetches')}
        format={count}
        headline={count(sum((point) => point.fetches))}
      />
      <Chart
        title={t('Waiting to be fetched', '待抓取')}
        shape="line"
        points={of('queued')}
        format={count}
        headline={count(now.queued ?? 0)}
      />
      <Chart
        title={t('Index size', '索引大小')}
        shape="line"
        points={of('indexBytes')}
        format={bytes}
        headline={bytes(now.indexBytes ?? 0)}
      />
      <Chart
        title={t('Searches', '搜索次数')}
        shape="bars"
        points={of('searches')}
        format={count}
        headline={count(searches)}
      />
      <Chart
        title={t('Mean search time', '平均搜索耗时')}
        shape="bars"
        points={of('meanSearchMs')}
        format={milliseconds}
        headline={milliseconds(meanMs)}
      />
    </div>
  )
}
