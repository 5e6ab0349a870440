import type { ReactNode } from 'react'
import type { Hit, PartName, ScorePart } from '../../../../lib/search/types.ts'
import { rounded } from '../../kit/format.ts'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Bar } from '../../kit/status.tsx'

const PARTS: Record<PartName, Phrase> = {
  words: ['Words', '词语'],
  characters: ['Characters', '单字'],
  pairs: ['Pairs', '相邻两字'],
  'adjacent words': ['Adjacent words', '相邻词语'],
  'stop words': ['Stop words', '停用词'],
  'word forms': ['Word forms', '词形'],
  parts: ['Parts of words', '词的组成部分'],
  synonyms: ['Synonyms', '同义词'],
  title: ['In the title', '标题命中'],
  'title share': ['Share of the title', '标题占比'],
  'exact title': ['The exact title', '与标题一致'],
  opening: ['Early in the text', '位置靠前'],
  passage: ['Best passage', '最佳段落'],
  proximity: ['Close together', '词语邻近'],
  'word boundaries': ['Across words', '跨词匹配'],
  links: ['Links', '链接得分'],
  feedback: ['Like the best pages', '与最佳结果相似'],
  expression: ['Worded as typed', '含有原句'],
  'typed words': ['The words as typed', '含有原词'],
  'first pass': ['First pass', '初排得分'],
  cosine: ['Cosine', '余弦分量'],
  belief: ['Belief', '置信度'],
}

const sumOf = (parts: ScorePart[]): number => parts.reduce((sum, { value }) => sum + value, 0)

/** What a hit's score is made of: a bar for each kind of evidence, and under it each word's share. */
export function ScoreParts({ hit: { explanation = [] } }: { hit: Hit }): ReactNode {
  const t = useTranslate()
  const whole = sumOf(explanation.filter(({ value }) => value > 0))
  return (
    <ul className="space-y-1 text-xs">
      {[...new Set(explanation.map(({ name }) => name))].map((kind) => {
        const parts = explanation.filter(({ name }) => name === kind)
        const sum = sumOf(parts)
        return (
          <li key={kind} className="grid grid-cols-[1fr_25%_2.75rem] items-center gap-x-2">
            {t(...PARTS[kind])}
            <Bar
              parts={[
                [Math.abs(sum), sum < 0 ? 'bg-bad' : 'bg-accent'],
                [Math.max(whole - Math.abs(sum), 0), 'bg-line'],
              ]}
            />
            <span className="text-right tabular-nums">{sum.toFixed(2)}</span>
            <span className="wrap-anywhere break-keep col-span-3 text-muted empty:hidden">
              {parts
                .flatMap(({ detail, value }) => (detail ? `${detail}\u00a0${rounded(value)}` : []))
                .join(' · ')}
            </span>
          </li>
        )
      })}
    </ul>
  )
}
