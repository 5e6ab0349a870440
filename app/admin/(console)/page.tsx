'use client'

import type { ReactNode } from 'react'
import type { Series } from '../../../lib/overview/series.ts'
import { useApi, withQuery } from '../kit/api.ts'
import { useTranslate } from '../kit/language.tsx'
import { Card, Choice, Screen } from '../kit/layout.tsx'
import { useParameter } from '../kit/links.tsx'
import { Loaded } from '../kit/status.tsx'
import { Problems } from './problems.tsx'
import { QuickAdd, SeedTable } from './seeds/seed-table.tsx'
import { Trends } from './trends.tsx'

export default function Overview(): ReactNode {
  const t = useTranslate()
  const [minutes, setMinutes] = useParameter('minutes', '60')
  const series = useApi<Series>(withQuery('/overview/series', { minutes }), { live: true })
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
      <Problems />
      <Loaded from={series}>{(loaded) => <Trends series={loaded} />}</Loaded>
      <Card>
        <QuickAdd />
        <SeedTable limit={5} />
      </Card>
    </Screen>
  )
}
