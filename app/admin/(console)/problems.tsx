import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AnalysisState } from '../../../lib/api/word-schemas.ts'
import type { Problems as Found } from '../../../lib/overview/problems.ts'
import type { Fault } from '../../../lib/pipeline/faults.ts'
import type { Status } from '../../../lib/pipeline/status.ts'
import { type List, useApi } from '../kit/api.ts'
import { count, readableUrl } from '../kit/format.ts'
import { type Phrase, useTranslate } from '../kit/language.tsx'
import { Card } from '../kit/layout.tsx'
import { Link } from '../kit/links.tsx'
import { Failure, Notice } from '../kit/status.tsx'
import { Table } from '../kit/table.tsx'
import { REASONS, ReasonBadge } from './reasons.tsx'

const FAULTS: Record<Fault['code'], Phrase> = {
  'disk-full': [
    'The disk is full. Free some space, and indexing goes on by itself.',
    '磁盘已满。腾出空间后，索引会自动继续。',
  ],
  'segment-store': [
    'The S3 store does not answer. Check its address and keys.',
    'S3 存储没有响应。请检查地址和密钥。',
  ],
  'damaged-segment': [
    'Part of the index is damaged and is being rebuilt. If this recurs, check the disk.',
    '部分索引损坏，正在自动重建。如果反复出现，请检查磁盘。',
  ],
  'indexing-failed': [
    'Indexing failed and will be tried again. The server’s log has the cause.',
    '索引失败，稍后会重试。原因见服务器日志。',
  ],
}

const ANALYSES: Record<AnalysisState['name'], { title: Phrase; screen: string }> = {
  links: { title: ['Link analysis', '链接分析'], screen: '/admin/links' },
  categories: { title: ['Classification', '自动分类'], screen: '/admin/categories' },
  'new-words': { title: ['The search for new words', '新词发现'], screen: '/admin/words?list=new' },
}

type CrawlProblem = Found['crawl'][number]

const AFFECTED: Record<CrawlProblem['of'], Phrase> = {
  hosts: ['Hosts', '主机'],
  seeds: ['Start pages', '起始页'],
  pages: ['Pages', '页面'],
}

function Examples({ problem }: { problem: CrawlProblem }): ReactNode {
  return problem.examples.map(({ name, seedId }) => (
    <div key={name}>
      {seedId === null ? name : <Link href={`/admin/seeds/${seedId}`}>{readableUrl(name)}</Link>}
    </div>
  ))
}

/** What is failing, and what to do about it. */
export function Problems(): ReactNode {
  const t = useTranslate()
  const { data: found, error } = useApi<Found>('/overview/problems', { live: true })
  const faults = useApi<Status>('/status', { live: true }).data?.faults
  const failed = useApi<List<AnalysisState>>('/analyses', { live: true }).data?.items.filter(
    ({ error }) => error,
  )
  if (error) return <Failure error={error} />
  if (!found || !faults || !failed)
    return (
      <div aria-busy>
        <Notice>{t('Checking…', '正在检查…')}</Notice>
      </div>
    )
  if (!found.workerSilent && found.crawl.length + faults.length + failed.length === 0) {
    return (
      <Notice tone="good">
        <CircleCheck aria-hidden className="mr-2 inline size-4 align-text-bottom" />
        {t('Nothing is failing.', '一切正常。')}
      </Notice>
    )
  }
  return (
    <Card title={t('What is failing', '需要处理的问题')}>
      {found.workerSilent && (
        <Notice tone="bad">
          {t(
            'No worker is running, so nothing is crawled or indexed. Start one with “lanshan worker”.',
            '没有正在运行的工作进程，抓取和索引都已停止。请运行“lanshan worker”。',
          )}
        </Notice>
      )}
      {faults.map(({ code, detail }) => (
        <Notice key={detail} tone="bad">
          {t(...FAULTS[code])}
          <div className="mt-1 text-xs">{detail}</div>
        </Notice>
      ))}
      {failed.map(({ name, error }) => (
        <Notice key={name} tone="bad">
          <Link href={ANALYSES[name].screen}>{t(...ANALYSES[name].title)}</Link>
          {t(' failed. Run it again from its screen.', '运行失败。可以在对应页面重新运行。')}
          <div className="mt-1 text-xs">{error}</div>
        </Notice>
      ))}
      {found.crawl.length > 0 && (
        <Table
          items={found.crawl}
          columns={[
            [t('Cause', '原因'), ({ reason }) => <ReasonBadge reason={reason} />, 'short'],
            [
              t('Affected', '影响'),
              (problem) => `${t(...AFFECTED[problem.of])} · ${count(problem.count)}`,
              'short',
            ],
            [t('Where', '位置'), (problem) => <Examples problem={problem} />],
            [t('What to do', '处理建议'), ({ reason }) => t(...REASONS[reason].advice)],
          ]}
        />
      )}
    </Card>
  )
}
