'use client'

import type { ReactNode } from 'react'
import type { AuditEntry } from '../../../../lib/api/routes/audit.ts'
import { readableUrl, useTime } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { describeCall } from './actions.ts'

function Values({ json }: { json: string }): ReactNode {
  const values = Object.entries(JSON.parse(json))
    .map(([name, value]) => [name, String(value ?? '')])
    .filter(([, text]) => text !== '')
  return (
    <div title={json} className="line-clamp-2">
      {values.map(([name, text]) => (
        <span key={name} className="mr-3">
          <span className="text-muted text-xs">{name}</span> {readableUrl(text)}
        </span>
      ))}
    </div>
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
            [
              t('Who', '操作者'),
              ({ actor }) => (
                <div title={actor} className="max-w-52 truncate">
                  {actor}
                </div>
              ),
              'short',
            ],
            [
              t('What', '操作'),
              ({ method, path }) => (
                <span title={`${method} ${path}`}>{t(...describeCall(method, path))}</span>
              ),
              'short',
            ],
            [t('Values', '内容'), ({ detail }) => <Values json={detail} />],
          ]}
        />
      </Card>
    </Screen>
  )
}
