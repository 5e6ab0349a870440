import type { ReactNode } from 'react'
import type { Inspection } from '../../../../lib/api/inspect-schemas.ts'
import { count, milliseconds, rounded, useTime } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Facts } from '../../kit/layout.tsx'
import { PageLink } from '../../kit/links.tsx'
import { Badges, Empty } from '../../kit/status.tsx'
import { Table } from '../../kit/table.tsx'
import { ReasonBadge } from '../reasons.tsx'

const SCROLLING = 'wrap-anywhere max-h-72 overflow-y-auto'

export function Content({ page }: { page: NonNullable<Inspection['page']> }): ReactNode {
  const t = useTranslate()
  const day = useTime({ dateStyle: 'medium' })
  return (
    <Card title={t('What was extracted', '提取的内容')}>
      <Facts
        items={[
          [t('Title', '标题'), page.title],
          [t('Keywords', '关键词'), page.keywords.length > 0 && <Badges words={page.keywords} />],
          [t('Type and language', '格式与语言'), [page.type, page.lang].filter(Boolean).join(' · ')],
          [t('Date', '日期'), page.date && day(page.date)],
          [t('Category', '分类'), page.category],
          ['PageRank', page.pageRank === null ? t('Not computed yet', '尚未计算') : rounded(page.pageRank)],
        ]}
      />
      <p className={`${SCROLLING} whitespace-pre-line rounded-lg bg-sunken p-4 leading-relaxed empty:hidden`}>
        {page.text}
      </p>
    </Card>
  )
}

export function History({ visits }: { visits: Inspection['history'] }): ReactNode {
  const t = useTranslate()
  const time = useTime({ dateStyle: 'medium', timeStyle: 'medium' })
  return (
    <Card title={t('Fetch history', '抓取记录')}>
      <Table
        items={visits}
        empty={t('It has never been fetched.', '从未抓取过。')}
        columns={[
          [t('When', '时间'), ({ at }) => time(at), 'short'],
          [t('Outcome', '结果'), ({ reason }) => <ReasonBadge reason={reason} />],
          [t('HTTP status', 'HTTP 状态'), ({ status }) => status ?? '–', 'number'],
          [t('Took', '耗时'), ({ ms }) => milliseconds(ms), 'number'],
        ]}
      />
    </Card>
  )
}

export function Links({ title, links }: { title: string; links: Inspection['linksIn'] }): ReactNode {
  const t = useTranslate()
  return (
    <Card title={`${title} · ${count(links.total)}`}>
      {links.total === 0 && <Empty>{t('None are known.', '没有已知的链接。')}</Empty>}
      <ul className={`${SCROLLING} space-y-2 empty:hidden`}>
        {links.items.map(({ url, text }) => (
          <li key={url}>
            <PageLink url={url} title={text} />
          </li>
        ))}
      </ul>
    </Card>
  )
}
