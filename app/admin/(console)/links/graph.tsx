import { type ReactNode, useState } from 'react'
import type { HubsAndAuthorities } from '../../../../lib/api/word-schemas.ts'
import { withQuery } from '../../kit/api.ts'
import { readableUrl } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Link } from '../../kit/links.tsx'

/** In pixels. The lines are drawn between rows of text, so both must agree on it. */
const ROW = 40

interface SideProps {
  title: string
  pages: HubsAndAuthorities['hubs']
  side: 'from' | 'to'
  onPoint(end?: ['from' | 'to', string]): void
}

function Side({ title, pages, side, onPoint }: SideProps): ReactNode {
  const isLeft = side === 'from'
  return (
    <div className={`min-w-0 ${isLeft ? 'text-right' : ''}`}>
      <h3 className="h-8 px-8 font-medium text-muted">{title}</h3>
      <ol onPointerLeave={() => onPoint()}>
        {pages.map(({ url, title, score }) => (
          <li
            key={url}
            onPointerEnter={() => onPoint([side, url])}
            style={{ height: ROW }}
            className={`flex items-center gap-3 ${isLeft ? 'flex-row-reverse' : ''}`}
          >
            <span
              style={{ scale: 0.3 + 0.7 * Math.sqrt(score / pages[0].score) }}
              className={`size-5 shrink-0 rounded-full ${isLeft ? 'bg-lantern' : 'bg-accent'}`}
            />
            <span className="text-muted text-xs tabular-nums max-sm:hidden">{score.toFixed(3)}</span>
            <span className="truncate" title={readableUrl(url)}>
              <Link href={withQuery('/admin/inspect', { url })}>{title || readableUrl(url)}</Link>
            </span>
          </li>
        ))}
      </ol>
    </div>
  )
}

/** Hubs on the left and authorities on the right, each sized by its score, with the links between them. */
export function Graph({ graph: { hubs, authorities, links } }: { graph: HubsAndAuthorities }): ReactNode {
  const t = useTranslate()
  const [pointed, setPointed] = useState<['from' | 'to', string]>()
  const height = Math.max(hubs.length, authorities.length) * ROW
  const yOf = (pages: typeof hubs, url: string): number =>
    (pages.findIndex((page) => page.url === url) + 0.5) * ROW
  return (
    <div className="grid grid-cols-[3fr_2fr_3fr]">
      <Side title={t('Hubs', '枢纽页')} pages={hubs} side="from" onPoint={setPointed} />
      <svg
        role="img"
        aria-label={t('Links from hubs to authorities', '从枢纽页到权威页的链接')}
        viewBox={`0 0 100 ${height}`}
        preserveAspectRatio="none"
        style={{ height }}
        className="mt-8 w-full fill-none stroke-accent"
      >
        {links.map((link) => {
          const [from, to] = [yOf(hubs, link.from), yOf(authorities, link.to)]
          const opacity = pointed ? (link[pointed[0]] === pointed[1] ? 1 : 0.08) : 0.3
          return (
            from > 0 &&
            to > 0 && (
              <path
                key={`${from} ${to}`}
                d={`M0 ${from}C50 ${from} 50 ${to} 100 ${to}`}
                opacity={opacity}
                vectorEffect="non-scaling-stroke"
              />
            )
          )
        })}
      </svg>
      <Side title={t('Authorities', '权威页')} pages={authorities} side="to" onPoint={setPointed} />
    </div>
  )
}
