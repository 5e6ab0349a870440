'use client'

import type { ReactNode } from 'react'
import type { Inspection } from '../../../../lib/api/inspect-schemas.ts'
import { useApi, withQuery } from '../../kit/api.ts'
import { Ask } from '../../kit/ask.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Columns, Screen } from '../../kit/layout.tsx'
import { PageLink, useParameter } from '../../kit/links.tsx'
import { Loaded } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { Rank } from './rank.tsx'
import { Content, History, Links } from './record.tsx'
import { UnblockButton, Verdict } from './verdict.tsx'

function Findings({ url }: { url: string }): ReactNode {
  const t = useTranslate()
  return (
    <Loaded from={useApi<Inspection>(withQuery('/inspect', { url }), { live: true })}>
      {(inspection) => (
        <>
          <Verdict inspection={inspection} />
          {inspection.indexed && <Rank url={inspection.url} />}
          {inspection.page && <Content page={inspection.page} />}
          <History visits={inspection.history} />
          <Columns>
            <Links title={t('Links in', '入链')} links={inspection.linksIn} />
            <Links title={t('Links out', '出链')} links={inspection.linksOut} />
          </Columns>
        </>
      )}
    </Loaded>
  )
}

function Blocks(): ReactNode {
  const t = useTranslate()
  return (
    <Card title={t('Blocked pages', '已屏蔽的页面')}>
      <PagedTable<{ url: string }>
        path="/blocks"
        empty={t(
          'No page is blocked. Inspect a page to block it.',
          '没有被屏蔽的页面。诊断某个页面后即可屏蔽它。',
        )}
        columns={[[t('Address', '网址'), ({ url }) => <PageLink url={url} />]]}
        actions={({ url }) => <UnblockButton url={url} look="quiet" />}
      />
    </Card>
  )
}

export default function Inspect(): ReactNode {
  const t = useTranslate()
  const [url, setUrl] = useParameter('url')
  return (
    <Screen
      title={t('Inspect a page', '页面诊断')}
      hint={t(
        'Why is this page not found? Everything that is known about an address.',
        '为什么搜不到这个页面？查看一个网址的全部记录。',
      )}
    >
      <Card>
        <Ask
          label={t('Address', '网址')}
          submit={t('Inspect', '诊断')}
          placeholder="https://example.org/page"
          value={url}
          onChange={setUrl}
        />
      </Card>
      {url ? <Findings key={url} url={url} /> : <Blocks />}
    </Screen>
  )
}
