import type { ReactNode } from 'react'
import type { Hit } from '../../../../lib/search/types.ts'
import { rounded } from '../../kit/format.ts'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Bar } from '../../kit/status.tsx'

const PARTS: Record<string, Phrase> = {
  words: ['Words', '词语'],
}

/** What a hit's score is made of. */
export function ScoreParts({ hit: { explanation = [], score } }: { hit: Hit }): ReactNode {
  const t = useTranslate()
  return (
    <dl className="grid grid-cols-[1fr_auto_auto] items-center gap-x-3 gap-y-1 text-xs">
      {explanation.map(({ name, detail, value }) => (
        <div key={`${name} ${detail}`} className="contents">
          <dt className="wrap-anywhere text-muted">
            {PARTS[name] ? t(...PARTS[name]) : name} <span className="text-ink">{detail}</span>
          </dt>
          <dd>
            <Bar
              parts={[
                [Math.abs(value), value < 0 ? 'bg-bad' : 'bg-accent'],
                [Math.max(score - Math.abs(value), 0), 'bg-line'],
              ]}
            />
          </dd>
          <dd className="text-right tabular-nums">{rounded(value)}</dd>
        </div>
      ))}
    </dl>
  )
}
