import { type PointerEvent, type ReactNode, useState } from 'react'

export interface Point {
  label: string
  /** Null where nothing was measured. */
  value: number | null
}

interface ChartProps {
  title: string
  /** Shown while the pointer is elsewhere. */
  headline: string
  points: Point[]
  format(value: number): string
  /** Bars for what is counted in each period, a line for a level. */
  shape: 'bars' | 'line'
}

const HEIGHT = 100

/** The next 1, 2 or 5 times a power of ten, so that the scale is a round number. */
function ceiling(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(highest || 1))
  return unit * ([1, 2, 5].find((step) => step * unit >= highest) ?? 10)
}

export function Chart({ title, headline, points, format, shape }: ChartProps): ReactNode {
  const [pointed, setPointed] = useState<number>()
  const top = ceiling(Math.max(...points.map(({ value }) => value ?? 0)))
  const marks = points.flatMap(({ value }, x) =>
    value === null ? [] : [{ x, y: HEIGHT * (1 - value / top) }],
  )
  const line = marks.map(({ x, y }, i) => `${i === 0 ? x : x + 0.5},${y}`).join(' ')
  const [first, last] = [marks[0], marks.at(-1)]
  const point = pointed === undefined ? undefined : points[pointed]

  function follow({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect()
    setPointed(Math.floor(((clientX - left) / width) * points.length))
  }

  return (
    <figure className="min-w-0 rounded-xl border border-line bg-surface px-5 py-4">
      <figcaption>
        <div className="flex justify-between text-muted">
          {title} <span>{point?.label}</span>
        </div>
        <div className="mt-1 flex items-baseline justify-between">
          <span className="font-semibold text-2xl tabular-nums">
            {point ? (point.value === null ? '–' : format(point.value)) : headline}
          </span>
          <span className="text-muted text-xs">{marks.some(({ y }) => y < HEIGHT) && format(top)}</span>
        </div>
      </figcaption>
      <svg
        role="img"
        aria-label={title}
        viewBox={`0 0 ${points.length} ${HEIGHT}`}
        preserveAspectRatio="none"
        onPointerMove={follow}
        onPointerLeave={() => setPointed(undefined)}
        className="h-20 w-full overflow-visible border-line border-y fill-accent [border-top-style:dashed]"
      >
        {point && <rect x={pointed} width={1} height={HEIGHT} className="fill-line" />}
        {shape === 'bars' &&
          marks.map(({ x, y }) => <rect key={x} x={x + 0.12} y={y} width={0.76} height={HEIGHT - y} />)}
        {shape === 'line' && last && (
          <>
            <polygon
              points={`${first.x},${HEIGHT} ${line} ${last.x + 1},${last.y} ${last.x + 1},${HEIGHT}`}
              opacity={0.12}
            />
            <polyline
              points={`${line} ${last.x + 1},${last.y}`}
              vectorEffect="non-scaling-stroke"
              className="fill-none stroke-2 stroke-accent"
            />
          </>
        )}
      </svg>
      <div className="mt-1.5 flex justify-between text-muted text-xs">
        <span>{points[0]?.label}</span>
        <span>{points.at(-1)?.label}</span>
      </div>
    </figure>
  )
}
