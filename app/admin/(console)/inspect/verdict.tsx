import type { ReactNode } from 'react'
import type { Inspection } from '../../../../lib/api/inspect-schemas.ts'
import { EXPLANATIONS } from '../../../../lib/crawl/reasons.ts'
import { ActionButton, ConfirmButton } from '../../kit/actions.tsx'
import { call, withQuery } from '../../kit/api.ts'
import { readableUrl, useTime } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Facts } from '../../kit/layout.tsx'
import { Link, PageLink } from '../../kit/links.tsx'
import { Notice } from '../../kit/status.tsx'
import { REASONS } from '../reasons.tsx'

export function UnblockButton({ url, look }: { url: string; look?: 'quiet' }): ReactNode {
  const label = useTranslate()('Unblock', '解除屏蔽')
  return <ActionButton label={label} look={look} act={() => call('DELETE', withQuery('/blocks', { url }))} />
}

function Controls({ url }: { url: string }): ReactNode {
  const t = useTranslate()
  return (
    <>
      <ActionButton
        label={t('Fetch now', '立即抓取')}
        act={() => call('POST', '/inspect/fetch', { url })}
        done={t('It will be fetched next.', '即将抓取此页面。')}
      />
      <ConfirmButton
        label={t('Block', '屏蔽')}
        look="danger"
        question={t(
          'Take this page out of the index, and never fetch it again?',
          '把此页面移出索引，并且不再抓取？',
        )}
        act={() => call('POST', '/blocks', { url })}
      />
    </>
  )
}

/** Whether a page is in the index, why, and what can be done. */
export function Verdict({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useTranslate()
  const time = useTime()
  const { url, indexed, reason, detail, seedId, status, depth, fetchedAt, nextVisitAt, target } = inspection
  const { name, advice } = REASONS[reason]
  return (
    <Card
      title={indexed ? t('In the index', '已收录') : t('Not in the index', '未收录')}
      actions={reason === 'blocked' ? <UnblockButton url={url} /> : <Controls url={url} />}
    >
      <Notice tone={indexed ? 'good' : 'warn'}>
        <b>{t(...name)}</b> · {t(...advice)}
      </Notice>
      <Facts
        items={[
          [t('Address', '网址'), readableUrl(url)],
          [t('Detail', '详情'), detail !== EXPLANATIONS[reason] && readableUrl(detail)],
          [t('Leads to', '指向'), target && <PageLink url={target} />],
          [
            t('Site', '所属站点'),
            seedId && <Link href={`/admin/seeds/${seedId}`}>{t('Open its settings', '查看站点')}</Link>,
          ],
          [t('HTTP status', 'HTTP 状态'), status],
          [t('Links from the start', '距起始页层数'), depth],
          [t('Last fetched', '上次抓取'), fetchedAt && time(fetchedAt)],
          [t('Next visit', '下次访问'), nextVisitAt && time(nextVisitAt)],
        ]}
      />
    </Card>
  )
}
