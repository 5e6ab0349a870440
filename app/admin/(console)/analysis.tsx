import type { ReactNode } from 'react'
import type { AnalysisState } from '../../../lib/api/word-schemas.ts'
import { type List, useApi } from '../kit/api.ts'
import { useTime } from '../kit/format.ts'
import { useTranslate } from '../kit/language.tsx'
import { Notice } from '../kit/status.tsx'

export function useAnalysis(name: AnalysisState['name']): AnalysisState | undefined {
  return useApi<List<AnalysisState>>('/analyses', { live: true }).data?.items.find(
    (item) => item.name === name,
  )
}

/** When a pass over all pages last ran, whether another is due, and why it failed if it did. */
export function LastRun({ analysis }: { analysis?: AnalysisState }): ReactNode {
  const t = useTranslate()
  const time = useTime()
  if (!analysis) return null
  const { error, finishedAt, pending } = analysis
  if (error) return <Notice tone="bad">{t('The last run failed: ', '上次运行失败：') + error}</Notice>
  return (
    <p className="text-muted text-xs empty:hidden">
      {finishedAt && t(`Last run: ${time(finishedAt)}. `, `上次运行：${time(finishedAt)}。`)}
      {pending && t('A new run is under way or waiting its turn.', '新一轮正在进行或排队等候。')}
    </p>
  )
}
