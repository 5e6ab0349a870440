// Runs in the browser. One set of listeners for the whole page, so that its links and menus stay plain HTML.

const MIDDLE_BUTTON = 1

/** Firefox ignores `ping`, so a beacon goes in its place, once for each link. */
function countClick(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[ping]')
  if (link && navigator.sendBeacon(link.ping)) link.removeAttribute('ping')
}

function closeMenus(except: Node | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>('details[open]')) {
    if (menu.contains(except)) continue
    if (menu.contains(document.activeElement)) menu.querySelector('summary')?.focus()
    menu.open = false
  }
}

document.addEventListener('click', countClick)
document.addEventListener('auxclick', (event) => event.button === MIDDLE_BUTTON && countClick(event))
document.addEventListener('click', (event) => closeMenus(event.target as Node))
document.addEventListener('keydown', (event) => event.key === 'Escape' && closeMenus(null))

export {}
