// biome-ignore-all lint/performance/noImgElement: next/image would add JavaScript for one small picture
import type { ReactNode } from 'react'

/** A lantern seen through a lens, after the line that the name comes from: 那人却在，灯火阑珊处. */
export function LogoMark({ className = 'size-[1.3em] shrink-0' }: { className?: string }): ReactNode {
  return <img src="/icon.svg" alt="" width={48} height={48} className={className} />
}

interface LogoProps {
  name?: string
  /** The address of the operator's own picture, shown in place of the lantern. */
  image?: string | null
  className?: string
}

/** The mark and the name, sized by the font size. */
export function Logo({ name = 'Lanshan', image, className = 'text-xl' }: LogoProps): ReactNode {
  return (
    <span className={`inline-flex max-w-full items-center gap-[0.3em] font-semibold text-ink ${className}`}>
      {image ? <img src={image} alt="" className="h-[1.3em] max-w-[4em] object-contain" /> : <LogoMark />}
      <span className="wrap-anywhere line-clamp-2 leading-[1.3]">{name}</span>
    </span>
  )
}
