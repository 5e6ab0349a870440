import type { ReactNode } from 'react'
import type { Seed } from '../../../../lib/api/seed-schemas.ts'
import { call } from '../../kit/api.ts'
import { Input } from '../../kit/fields.tsx'
import { Form } from '../../kit/form.tsx'
import { count, readableUrl } from '../../kit/format.ts'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Link } from '../../kit/links.tsx'
import { Badge, Bar, type Tone } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'

const ACTIVITIES: Record<Seed['activity'], [Tone, ...Phrase]> = {
  crawling: ['accent', 'Crawling', '抓取中'],
  idle: ['good', 'Up to date', '已完成'],
  paused: ['warn', 'Paused', '已暂停'],
  failing: ['bad', 'Failing', '出错'],
}

export function Activity({ seed }: { seed: Seed }): ReactNode {
  const [tone, ...name] = ACTIVITIES[seed.activity]
  return <Badge tone={tone}>{useTranslate()(...name)}</Badge>
}

function Progress({ seed: { progress } }: { seed: Seed }): ReactNode {
  return (
    <Bar
      parts={[
        [progress.indexed, 'bg-good'],
        [progress.failed, 'bg-bad'],
        [progress.skipped, 'bg-line-strong'],
        [progress.queued, 'bg-line'],
      ]}
    />
  )
}

export function QuickAdd(): ReactNode {
  const t = useTranslate()
  return (
    <Form
      inline
      resets
      submit={t('Add site', '添加站点')}
      onSubmit={(values) => call('POST', '/seeds', { url: values.text('url') })}
    >
      <Input name="url" label={t('Address of a site', '站点网址')} placeholder="example.org/docs" required />
    </Form>
  )
}

export function SeedTable({ filter, limit }: { filter?: string; limit?: number }): ReactNode {
  const t = useTranslate()
  return (
    <PagedTable<Seed>
      path="/seeds"
      live
      filter={filter}
      limit={limit}
      empty={t(
        'No sites yet. Add one above, and its first pages can be searched within seconds.',
        '还没有站点。在上方添加一个，几秒钟后就能搜到它的第一批页面。',
      )}
      columns={[
        [t('Site', '站点'), (seed) => <Link href={`/admin/seeds/${seed.id}`}>{readableUrl(seed.url)}</Link>],
        [t('State', '状态'), (seed) => <Activity seed={seed} />, 'short'],
        [
          t('Progress', '进度'),
          (seed) => (
            <div className="min-w-20">
              <Progress seed={seed} />
            </div>
          ),
          'short',
        ],
        [t('Indexed', '已收录'), ({ progress }) => count(progress.indexed), 'number'],
        [t('Waiting', '待抓取'), ({ progress }) => count(progress.queued), 'number'],
        [t('Failed', '失败'), ({ progress }) => count(progress.failed), 'number'],
      ]}
    />
  )
}
