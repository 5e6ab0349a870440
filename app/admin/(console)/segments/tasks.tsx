import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { checkSchema, reindexSchema } from '../../../../lib/api/index-schemas.ts'
import { ActionButton, ConfirmButton } from '../../kit/actions.tsx'
import { call, useApi } from '../../kit/api.ts'
import { count } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card } from '../../kit/layout.tsx'
import { Bar, Notice } from '../../kit/status.tsx'

function Progress({ done, total }: { done: number; total: number }): ReactNode {
  return (
    <div role="status" className="space-y-1.5 text-muted tabular-nums">
      <Bar
        parts={[
          [done, 'bg-accent'],
          [total - done, 'bg-line'],
        ]}
      />
      <div>
        {count(done)} / {count(total)}
      </div>
    </div>
  )
}

export function Check(): ReactNode {
  const t = useTranslate()
  const { data: check } = useApi<z.infer<typeof checkSchema>>('/check', { live: true })
  const pages = count(check?.documents ?? 0)
  return (
    <Card
      title={t('Check', '校验')}
      hint={t(
        'Verifies every checksum, and that index and database agree.',
        '核对所有校验和，并确认索引与数据库一致。',
      )}
      actions={
        check?.state !== 'running' && (
          <ActionButton label={t('Check now', '开始校验')} act={() => call('POST', '/check')} />
        )
      }
    >
      {check?.state === 'running' && <Progress {...check} />}
      {check?.state === 'done' && check.problems.length === 0 && (
        <Notice tone="good">
          {t(`The last check found all ${pages} pages sound.`, `上次校验：${pages} 个页面全部正常。`)}
        </Notice>
      )}
      {check?.problems.map((problem) => (
        <Notice key={problem} tone="bad">
          {problem}
        </Notice>
      ))}
    </Card>
  )
}

export function Reindex(): ReactNode {
  const t = useTranslate()
  const { data: reindex } = useApi<z.infer<typeof reindexSchema>>('/reindex', { live: true })
  const pages = count(reindex?.total ?? 0)
  return (
    <Card
      title={t('Reindex', '重建索引')}
      hint={t(
        'Builds the index again from the stored pages, while search goes on.',
        '用已保存的页面重新建立索引，期间搜索不中断。',
      )}
      actions={
        reindex?.state !== 'running' && (
          <ConfirmButton
            label={t('Reindex', '开始重建')}
            question={t(
              'Index every page again? On a large index this keeps one core busy for a while.',
              '重新索引所有页面？索引较大时会占用一个 CPU 核心一段时间。',
            )}
            act={() => call('POST', '/reindex')}
          />
        )
      }
    >
      {reindex?.state === 'running' && <Progress {...reindex} />}
      {reindex?.state === 'done' && reindex.total > 0 && (
        <Notice tone="good">
          {t(`The last reindex rebuilt ${pages} pages.`, `上次重建了 ${pages} 个页面。`)}
        </Notice>
      )}
    </Card>
  )
}
