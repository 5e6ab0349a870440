'use client'

import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { segmentSchema, statusSchema } from '../../../../lib/api/index-schemas.ts'
import { useApi } from '../../kit/api.ts'
import { bytes, count, useTime } from '../../kit/format.ts'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Card, Columns, Figures, Screen } from '../../kit/layout.tsx'
import { Badge, Loaded } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { Check, Reindex } from './tasks.tsx'

type Segment = z.infer<typeof segmentSchema>

const MAKERS: Record<Segment['madeBy'], Phrase> = {
  commit: ['New pages', '新页面'],
  merge: ['A merge', '合并'],
  rebuild: ['A rebuild', '重建'],
}

function Condition({ segment: { condition, upkeep } }: { segment: Segment }): ReactNode {
  const t = useTranslate()
  if (condition === 'damaged') return <Badge tone="bad">{t('Damaged', '已损坏')}</Badge>
  if (upkeep === 'merge') return <Badge tone="accent">{t('Merging', '合并中')}</Badge>
  if (condition === 'outdated') return <Badge tone="accent">{t('To be rebuilt', '待重建')}</Badge>
  return <Badge tone="good">{t('Sound', '正常')}</Badge>
}

export default function Segments(): ReactNode {
  const t = useTranslate()
  const time = useTime()
  return (
    <Screen
      title={t('Index', '索引')}
      hint={t(
        'New pages go into small files, called segments, which are merged as they pile up.',
        '新页面先写入较小的索引段，积累到一定数量后自动合并。',
      )}
    >
      <Loaded from={useApi<z.infer<typeof statusSchema>>('/status', { live: true })}>
        {(status) => (
          <Figures
            items={[
              [t('Searchable pages', '可搜索页面'), count(status.documents)],
              [t('Waiting to be indexed', '待索引'), count(status.pending)],
              [t('Segments', '索引段'), count(status.segments)],
              [t('Size on disk', '占用空间'), bytes(status.bytes)],
            ]}
          />
        )}
      </Loaded>
      <Columns>
        <Check />
        <Reindex />
      </Columns>
      <Card title={t('Segments', '索引段')}>
        <PagedTable<Segment>
          path="/segments"
          live
          empty={t('The index is empty.', '索引是空的。')}
          columns={[
            [t('File', '文件'), ({ name }) => <code className="text-xs">{name}</code>],
            [t('State', '状态'), (segment) => <Condition segment={segment} />, 'short'],
            [t('Made from', '来源'), ({ madeBy }) => t(...MAKERS[madeBy]), 'short'],
            [t('Written', '写入时间'), ({ createdAt }) => time(createdAt), 'short'],
            [t('Pages', '页面'), ({ documents }) => count(documents), 'number'],
            [t('Deleted', '已删除'), ({ deleted }) => count(deleted), 'number'],
            [t('Size', '大小'), (segment) => bytes(segment.bytes), 'number'],
          ]}
        />
      </Card>
    </Screen>
  )
}
