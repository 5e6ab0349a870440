import NextLink from 'next/link'
import { useSearchParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { withQuery } from './api.ts'
import { readableUrl } from './format.ts'

export function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <NextLink href={href} prefetch={false} className="text-link hover:underline">
      {children}
    </NextLink>
  )
}

/** A crawled address. It leads to what the console knows of it, never to the address itself. */
export function PageLink({ url, title }: { url: string; title?: string }): ReactNode {
  return (
    <>
      <Link href={withQuery('/admin/inspect', { url })}>{title || readableUrl(url)}</Link>
      {title && <div className="text-muted text-xs">{readableUrl(url)}</div>}
    </>
  )
}

/** State kept in the address, so that it survives a reload and can be linked to. */
export function useParameter(name: string, fallback = ''): [string, (value: string) => void] {
  const value = useSearchParams().get(name) ?? fallback
  function set(next: string): void {
    const parameters = new URLSearchParams(location.search)
    parameters.set(name, next)
    history.pushState(null, '', `?${parameters}`)
  }
  return [value, set]
}
