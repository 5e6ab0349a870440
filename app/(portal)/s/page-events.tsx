'use client'

import { useEffect } from 'react'

const MIDDLE_BUTTON = 1

/** One set of listeners for the whole page, so that its links and menus stay plain HTML. */
export function PageEvents(): null {
  useEffect(() => {
    const abort = new AbortController()
    const options = { signal: abort.signal }
    document.addEventListener('click', countClick, options)
    document.addEventListener(
      'auxclick',
      (event) => event.button === MIDDLE_BUTTON && countClick(event),
      options,
    )
    document.addEventListener('click', (event) => closeMenus(event.target as Node), options)
    document.addEventListener('keydown', (event) => event.key === 'Escape' && closeMenus(null), options)
    return () => abort.abort()
  }, [])
  return null
}

/** Firefox ignores `ping`, so a beacon goes in its place, once for each link. */
function countClick(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[ping]')
  if (link && navigator.sendBeacon(link.ping)) link.removeAttribute('ping')
}

function closeMenus(except: Node | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>('details[open]')) {
    if (!menu.contains(except)) menu.open = false
  }
}
