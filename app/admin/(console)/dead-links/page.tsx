'use client'

import type { ReactNode } from 'react'
import type { DeadLink, DeadLinkSite } from '../../../../lib/api/inspect-schemas.ts'
import type { Seed } from '../../../../lib/api/seed-schemas.ts'
import { useApi, withQuery } from '../../kit/api.ts'
import { count, readableUrl } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { Link, PageLink, useParameter } from '../../kit/links.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { ReasonBadge } from '../reasons.tsx'

const HOLDERS_SHOWN = 3

function Holders({ link: { linkedFrom } }: { link: DeadLink }): ReactNode {
  const t = useTranslate()
  const more = linkedFrom.total - HOLDERS_SHOWN
  return (
    <>
      {linkedFrom.items.slice(0, HOLDERS_SHOWN).map(({ url, text }) => (
        <div key={url}>
          <PageLink url={url} /> {text && <span className="text-muted">“{text}”</span>}
        </div>
      ))}
      {more > 0 && (
        <div className="text-muted">{t(`and ${count(more)} more`, `另有 ${count(more)} 个页面`)}</div>
      )}
    </>
  )
}

export default function DeadLinks(): ReactNode {
  const t = useTranslate()
  const seedId = Number(useParameter('site')[0])
  const { data } = useApi<Seed>(seedId > 0 ? `/seeds/${seedId}` : null)
  const site = data?.id === seedId ? data : undefined
  const none = t('No dead links have been found.', '没有发现死链。')
  return (
    <Screen
      title={t('Dead links', '死链')}
      hint={t(
        'Links that lead nowhere, with the pages that hold them.',
        '打不开的链接，以及含有这些链接的页面。',
      )}
      actions={seedId > 0 && <Link href="/admin/dead-links">{t('All sites', '全部站点')}</Link>}
    >
      <Card title={site && readableUrl(site.url)}>
        {seedId > 0 ? (
          <PagedTable<DeadLink>
            key={seedId}
            path={`/dead-links/${seedId}`}
            empty={none}
            columns={[
              [t('Dead link', '死链'), ({ url }) => <PageLink url={url} />],
              [t('Cause', '原因'), ({ reason }) => <ReasonBadge reason={reason} />, 'short'],
              [t('Linked from', '所在页面'), (link) => <Holders link={link} />],
            ]}
          />
        ) : (
          <PagedTable<DeadLinkSite>
            path="/dead-links"
            empty={none}
            columns={[
              [
                t('Site', '站点'),
                (row) => (
                  <Link href={withQuery('/admin/dead-links', { site: row.seedId })}>
                    {readableUrl(row.site)}
                  </Link>
                ),
              ],
              [t('Dead links', '死链数'), (row) => count(row.count), 'number'],
            ]}
          />
        )}
      </Card>
    </Screen>
  )
}
