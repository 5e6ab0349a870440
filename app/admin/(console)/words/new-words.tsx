import type { ReactNode } from 'react'
import type { NewWord } from '../../../../lib/api/word-schemas.ts'
import { ActionButton } from '../../kit/actions.tsx'
import { call } from '../../kit/api.ts'
import { count, rounded } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card } from '../../kit/layout.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { LastRun, useAnalysis } from '../analysis.tsx'

export function NewWords(): ReactNode {
  const t = useTranslate()
  const analysis = useAnalysis('new-words')
  return (
    <Card
      hint={t(
        'Strings of your pages that behave like words, but are in no dictionary.',
        '页面中经常成词出现、但词典里没有的字串。',
      )}
      actions={
        <ActionButton
          label={t('Discover now', '立即发现')}
          act={() => call('POST', '/new-words/discover')}
          done={t(
            'The pages are being read. Candidates will appear here.',
            '正在分析页面，候选词会显示在这里。',
          )}
        />
      }
    >
      <PagedTable<NewWord>
        path="/new-words"
        key={analysis?.finishedAt}
        empty={t('No candidates are waiting.', '没有待审核的候选词。')}
        columns={[
          [t('Word', '词语'), ({ word }) => word, 'short'],
          [t('Example', '例句'), ({ example }) => <span className="text-muted">{example}</span>],
          [t('Occurrences', '出现次数'), (candidate) => count(candidate.count), 'number'],
          [t('Mutual information', '互信息'), ({ cohesion }) => rounded(cohesion), 'number'],
          [t('Boundary entropy', '边界熵'), ({ entropy }) => rounded(entropy), 'number'],
        ]}
        actions={({ id }) => (
          <>
            <ActionButton
              label={t('Accept', '收录')}
              look="quiet"
              act={() => call('POST', `/new-words/${id}/accept`)}
            />
            <ActionButton
              label={t('Reject', '忽略')}
              look="quiet"
              act={() => call('POST', `/new-words/${id}/reject`)}
            />
          </>
        )}
      />
      <LastRun analysis={analysis} />
    </Card>
  )
}
