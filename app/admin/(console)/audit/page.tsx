'use client'

import type { ReactNode } from 'react'
import type { AuditEntry } from '../../../../lib/api/routes/audit.ts'
import { API } from '../../kit/api.ts'
import { useTime } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { Badge } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'

function Call({ entry: { method, path } }: { entry: AuditEntry }): ReactNode {
  return (
    <>
      <Badge tone={method === 'DELETE' ? 'bad' : 'accent'}>{method}</Badge> {path.slice(API.length)}
    </>
  )
}

export default function Audit(): ReactNode {
  const t = useTranslate()
  const time = useTime({ dateStyle: 'medium', timeStyle: 'medium' })
  return (
    <Screen
      title={t('Audit log', '操作日志')}
      hint={t('Who changed what, through the console or the API.', '谁通过管理后台或 API 做了哪些修改。')}
    >
      <Card>
        <PagedTable<AuditEntry>
          path="/audit"
          filter={t('Filter the log', '筛选日志')}
          empty={t('Nothing has been changed yet.', '还没有任何修改。')}
          columns={[
            [t('When', '时间'), ({ at }) => time(at), 'short'],
            [t('Who', '操作者'), ({ actor }) => actor, 'short'],
            [t('Call', '调用'), (entry) => <Call entry={entry} />, 'short'],
            [
              t('Values', '内容'),
              ({ detail }) => (
                <code title={detail} className="line-clamp-2 text-muted text-xs">
                  {detail}
                </code>
              ),
            ],
          ]}
        />
      </Card>
    </Screen>
  )
}
