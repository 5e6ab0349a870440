'use client'

import type { ReactNode } from 'react'
import { useState } from 'react'
import useSWR from 'swr'
import type { z } from 'zod'
import type { textAnalysis } from '../../../../lib/api/routes/analyze.ts'
import { call } from '../../kit/api.ts'
import { Input } from '../../kit/fields.tsx'
import { Form } from '../../kit/form.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Facts, Screen } from '../../kit/layout.tsx'
import { Badges, Loaded } from '../../kit/status.tsx'
import { CLASSES, ENTITIES, METHODS } from './names.ts'

type Answer = z.infer<typeof textAnalysis>

/** Forward and reverse matching disagree on it, and it has an entity of most kinds. */
const SAMPLE = '2024年3月5日，李明在北京大学说：企业要真正具有用工的自主权。'

function Cut({ words, usual }: { words: string[]; usual: Set<string> }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {[...words.entries()].map(([position, word]) => (
        <span
          key={position}
          className={`rounded-md px-1.5 py-0.5 ${usual.has(word) ? 'bg-sunken' : 'bg-warn-soft text-warn'}`}
        >
          {word}
        </span>
      ))}
    </span>
  )
}

function Analysis({ answer: { segmentations, words, entities, keywords } }: { answer: Answer }): ReactNode {
  const t = useTranslate()
  const usual = new Set(words.map(({ word }) => word))
  const found = Object.entries(ENTITIES).map(([type, name]): [string, ReactNode] => {
    const texts = entities.filter((entity) => entity.type === type).map(({ text }) => text)
    return [t(...name), texts.length > 0 && <Badges key={type} words={texts} />]
  })
  const keyed = keywords.length > 0 ? <Badges words={keywords} /> : '–'
  return (
    <>
      <Card
        title={t('Segmenters', '分词方法')}
        hint={t('Coloured words are not in the default’s cut.', '有颜色的词与默认分词不同。')}
      >
        <Facts
          items={segmentations.map((cut) => [
            t(...METHODS[cut.method]),
            <Cut key={cut.method} words={cut.words} usual={usual} />,
          ])}
        />
      </Card>
      <Card title={t('Parts of speech', '词性')}>
        <div className="flex flex-wrap gap-1.5">
          {words.map(({ word, tag, start }) => {
            const name = CLASSES[tag[0]]
            return (
              <span key={start} className="rounded-lg border border-line px-2.5 py-1.5 text-center">
                <span className="block text-base">{word}</span>
                <span className="text-muted text-xs">
                  {name && t(...name)} {tag}
                </span>
              </span>
            )
          })}
        </div>
      </Card>
      <Card title={t('Entities and keywords', '命名实体与关键词')}>
        <Facts items={[...found, [t('Keywords', '关键词'), keyed]]} />
      </Card>
    </>
  )
}

export default function Workbench(): ReactNode {
  const t = useTranslate()
  const [request, setRequest] = useState<{ text: string; maxLength?: number }>({ text: SAMPLE })
  const answer = useSWR(request, () => call<Answer>('POST', '/analyze', request), { keepPreviousData: true })
  return (
    <Screen
      title={t('Workbench', '分词工作台')}
      hint={t(
        'Every segmenter on the same sentence, with your dictionary.',
        '用各种方法切分同一句话，用户词典同样生效。',
      )}
    >
      <Card>
        <Form
          inline
          submit={t('Analyse', '分析')}
          onSubmit={(values) =>
            setRequest({ text: values.text('text'), maxLength: values.number('maxLength') ?? undefined })
          }
        >
          <div className="grow-5!">
            <Input name="text" label={t('Sentence', '句子')} defaultValue={SAMPLE} required />
          </div>
          <Input
            name="maxLength"
            type="number"
            min={1}
            label={t('Longest word', '最大词长')}
            placeholder={t('Automatic', '自动')}
          />
        </Form>
      </Card>
      <Loaded from={answer}>{(loaded) => <Analysis answer={loaded} />}</Loaded>
    </Screen>
  )
}
