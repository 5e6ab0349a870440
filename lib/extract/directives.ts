/** The name by which robots.txt and robots meta tags address this crawler. */
export const ROBOT_NAME = 'lanshan'

export interface Directives {
  noindex: boolean
  nofollow: boolean
  noarchive: boolean
  nosnippet: boolean
}

/** Directives that take a value, and so look like the name of a robot. */
const WITH_VALUE = /^(?:max-[a-z-]+|unavailable_after)$/

/** Reads robots meta contents or `X-Robots-Tag` headers, in which `name:` addresses what follows to one robot. */
export function robotsDirectives(values: string | readonly string[] | undefined): Directives {
  const directives = { noindex: false, nofollow: false, noarchive: false, nosnippet: false }
  for (const value of [values ?? []].flat()) {
    let applies = true
    for (const part of value.toLowerCase().split(/[,;]/)) {
      const name = part.match(/^\s*([a-z][\w-]*)\s*:/)?.[1]
      if (applies && /max-snippet\s*:\s*0\b/.test(part)) directives.nosnippet = true
      if (name && WITH_VALUE.test(name)) continue
      if (name) applies = name === ROBOT_NAME || name === 'robots'
      if (!applies) continue
      directives.noindex ||= /\b(?:noindex|none)\b/.test(part)
      directives.nofollow ||= /\b(?:nofollow|none)\b/.test(part)
      directives.noarchive ||= /\bnoarchive\b/.test(part)
      directives.nosnippet ||= /\bnosnippet\b/.test(part)
    }
  }
  return directives
}
