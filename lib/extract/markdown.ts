import MarkdownIt from 'markdown-it'
import type { Content } from './documents/content.ts'
import { outlineOf } from './outline.ts'

const FRONT_MATTER = /^---\n(\w+:[\s\S]*?)\n(?:---|\.\.\.)(?:\n|$)/
const markdown = new MarkdownIt({ html: true })

export function readMarkdown(file: string): Content {
  const source = file
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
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
