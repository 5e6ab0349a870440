'use client'

import { useParams, useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import type { Seed, SeedUrl } from '../../../../../lib/api/seed-schemas.ts'
import { ActionButton, ConfirmButton } from '../../../kit/actions.tsx'
import { call, useApi, withQuery } from '../../../kit/api.ts'
import { Button } from '../../../kit/button.tsx'
import { DialogButton } from '../../../kit/dialog.tsx'
import { count, readableUrl, useTime } from '../../../kit/format.ts'
import { useTranslate } from '../../../kit/language.tsx'
import { Card, Figures, Screen } from '../../../kit/layout.tsx'
import { PageLink } from '../../../kit/links.tsx'
import { Loaded, Notice } from '../../../kit/status.tsx'
import { PagedTable, Table } from '../../../kit/table.tsx'
import { REASONS, ReasonBadge } from '../../reasons.tsx'
import { SCOPES, SeedForm } from '../seed-form.tsx'
import { Activity } from '../seed-table.tsx'

function Controls({ seed }: { seed: Seed }): ReactNode {
  const t = useTranslate()
  const router = useRouter()
  const path = `/seeds/${seed.id}`
  const [url, pages] = [readableUrl(seed.url), count(seed.progress.indexed)]
  return (
    <>
      <DialogButton label={t('Edit', '编辑')}>
        {(close) => <SeedForm seed={seed} onDone={close} />}
      </DialogButton>
      <ActionButton
        label={seed.paused ? t('Resume', '恢复') : t('Pause', '暂停')}
        act={() => call('PATCH', path, { paused: !seed.paused })}
      />
      <ActionButton
        label={t('Recrawl', '重新抓取')}
        act={() => call('POST', `${path}/recrawl`)}
        done={t('Every page will be visited again.', '将重新访问所有页面。')}
      />
      <ConfirmButton
        label={t('Remove', '删除')}
        look="danger"
        question={t(
          `Remove ${url} and its ${pages} indexed pages?`,
          `删除 ${url} 及其 ${pages} 个已收录页面？`,
        )}
        act={() => call('DELETE', path).then(() => router.push('/admin/seeds'))}
      />
    </>
  )
}

function Addresses({ seed }: { seed: Seed }): ReactNode {
  const t = useTranslate()
  const time = useTime()
  const [reason, setReason] = useState<SeedUrl['reason']>()
  const path = withQuery(`/seeds/${seed.id}/urls`, { reason })
  return (
    <>
      <Card title={t('Errors and skipped pages, by cause', '错误与跳过的页面（按原因）')}>
        <Table
          items={seed.causes}
          empty={t('Nothing has failed or been skipped.', '没有失败或被跳过的页面。')}
          columns={[
            [t('Cause', '原因'), (cause) => <ReasonBadge reason={cause.reason} />, 'short'],
            [t('What to do', '处理建议'), (cause) => t(...REASONS[cause.reason].advice)],
            [t('Pages', '页面数'), (cause) => count(cause.count), 'number'],
          ]}
          actions={(cause) => (
            <Button look="quiet" onClick={() => setReason(cause.reason)}>
              {t('List', '列出')}
            </Button>
          )}
        />
      </Card>
      <Card
        title={reason ? t(...REASONS[reason].name) : t('All addresses', '全部网址')}
        actions={reason && <Button onClick={() => setReason(undefined)}>{t('Show all', '显示全部')}</Button>}
      >
        <PagedTable<SeedUrl>
          key={path + seed.activity}
          path={path}
          live={seed.activity === 'crawling'}
          empty={t('No addresses yet.', '还没有网址。')}
          columns={[
            [t('Address', '网址'), ({ url }) => <PageLink url={url} />],
            [t('State', '状态'), (page) => <ReasonBadge reason={page.reason} />, 'short'],
            [t('Last fetched', '上次抓取'), ({ fetchedAt }) => time(fetchedAt), 'short'],
          ]}
        />
      </Card>
    </>
  )
}

export default function SeedScreen(): ReactNode {
  const t = useTranslate()
  const time = useTime()
  const { id } = useParams<{ id: string }>()
  return (
    <Loaded from={useApi<Seed>(`/seeds/${Number(id)}`, { live: true })}>
      {(seed) => (
        <Screen
          title={readableUrl(seed.url)}
          hint={
            <>
              <Activity seed={seed} /> {t(...SCOPES[seed.scope])}
              {seed.nextRunAt && ` · ${t('Next recrawl: ', '下次重抓：')}${time(seed.nextRunAt)}`}
            </>
          }
          actions={<Controls seed={seed} />}
        >
          {seed.problem && (
            <Notice tone="bad">
              <b>{t(...REASONS[seed.problem.reason].name)}</b> · {t(...REASONS[seed.problem.reason].advice)}
              <div className="mt-1 text-xs">{seed.problem.detail}</div>
            </Notice>
          )}
          <Figures
            items={[
              [t('Indexed', '已收录'), count(seed.progress.indexed)],
              [t('Waiting', '待抓取'), count(seed.progress.queued)],
              [t('Failed', '失败'), count(seed.progress.failed)],
              [t('Skipped', '已跳过'), count(seed.progress.skipped)],
            ]}
          />
          <Addresses seed={seed} />
        </Screen>
      )}
    </Loaded>
  )
}
