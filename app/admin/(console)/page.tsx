'use client'

import type { ReactNode } from 'react'
import type { Series } from '../../../lib/overview/series.ts'
import { type List, useApi, withQuery } from '../kit/api.ts'
import { useTranslate } from '../kit/language.tsx'
import { Card, Choice, Screen } from '../kit/layout.tsx'
import { Link, useParameter } from '../kit/links.tsx'
import { Loaded } from '../kit/status.tsx'
import { Problems } from './problems.tsx'
import { QuickAdd, SeedTable } from './seeds/seed-table.tsx'
import { Trends } from './trends.tsx'

export default function Overview(): ReactNode {
  const t = useTranslate()
  const [minutes, setMinutes] = useParameter('minutes', '60')
  const series = useApi<Series>(withQuery('/overview/series', { minutes }), { live: true })
  const isFirstDay = useApi<List<unknown>>('/seeds?limit=1').data?.total === 0
  const periods: [string, string][] = [
    ['60', t('Hour', '1 小时')],
    ['1440', t('Day', '24 小时')],
    ['10080', t('Week', '7 天')],
    ['43200', t('Month', '30 天')],
  ]
  return (
    <Screen
      title={t('Overview', '概览')}
      actions={<Choice options={periods} value={minutes} onChange={setMinutes} />}
    >
      {isFirstDay && (
        <Card
          title={t('Add your first site', '添加第一个站点')}
          hint={t(
            'No sites yet. Type an address, and its first pages can be searched within seconds.',
            '还没有站点。输入一个网址，几秒钟后就能搜到它的第一批页面。',
          )}
        >
          <QuickAdd />
        </Card>
      )}
      <Problems />
      <Loaded from={series}>{(loaded) => <Trends series={loaded} />}</Loaded>
      {!isFirstDay && (
        <Card
          title={t('Newest sites', '最近添加的站点')}
          actions={<Link href="/admin/seeds">{t('Add or manage sites', '添加或管理站点')}</Link>}
        >
          <SeedTable limit={5} />
        </Card>
      )}
    </Screen>
  )
}
