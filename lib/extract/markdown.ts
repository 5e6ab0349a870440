import MarkdownIt from 'markdown-it'
import type { Content } from './documents/content.ts'
import { outlineOf } from './outline.ts'

const FRONT_MATTER = /^---\r?\n(\w+:[\s\S]*?)\r?\n(?:---|\.\.\.)(?:\r?\n|$)/
const markdown = new MarkdownIt({ html: true })

export function readMarkdown(source: string): Content {
  const [matter = '', fields = ''] = source.match(FRONT_MATTER) ?? []
  const field = (name: string): string | undefined =>
    fields.match(new RegExp(`^${name}:[ \\t]*(["']?)(.+)\\1`, 'im'))?.[2]
  const { lines, metadata } = outlineOf(markdown.render(source.slice(matter.length)))
  const title = field('title')
  return {
    type: 'md',
    text: [title ?? '', ...lines.map((line) => line.text)].join('\n'),
    title: title ?? lines.find((line) => line.heading === 1)?.text,
    created: field('date'),
    hrefs: metadata.references.map(({ href }) => href),
  }
}
