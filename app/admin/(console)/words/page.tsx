'use client'

import type { ReactNode } from 'react'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Choice, Screen } from '../../kit/layout.tsx'
import { useParameter } from '../../kit/links.tsx'
import { Dictionary, StopWords, Synonyms } from './lists.tsx'
import { NewWords } from './new-words.tsx'

const TABS: { id: string; name: Phrase; Tab(): ReactNode }[] = [
  { id: 'dictionary', name: ['Dictionary', '用户词典'], Tab: Dictionary },
  { id: 'synonyms', name: ['Synonyms', '同义词'], Tab: Synonyms },
  { id: 'stop', name: ['Stop words', '停用词'], Tab: StopWords },
  { id: 'new', name: ['New words', '新词发现'], Tab: NewWords },
]

export default function Words(): ReactNode {
  const t = useTranslate()
  const [asked, choose] = useParameter('list')
  const { id, Tab } = TABS.find((tab) => tab.id === asked) ?? TABS[0]
  return (
    <Screen
      title={t('Words', '词库')}
      hint={t('A change takes effect at once, with no reindex.', '修改立即生效，无需重建索引。')}
    >
      <Choice options={TABS.map((tab) => [tab.id, t(...tab.name)])} value={id} onChange={choose} />
      <Tab />
    </Screen>
  )
}
