import { escapeUTF8 } from 'entities'
import { printable } from './display.ts'

/** HTML or XML that is safe as it stands. */
export interface Markup {
  source: string
}

type Part = string | number | Markup | Markup[]

/** A template for HTML and XML that escapes every string put into it. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return { source: String.raw({ raw: literals }, ...parts.map(sourceOf)) }
}

function sourceOf(part: Part): string {
  if (Array.isArray(part)) return part.map(sourceOf).join('')
  return typeof part === 'object' ? part.source : escapeUTF8(printable(String(part)))
}
