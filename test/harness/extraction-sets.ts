// The public main-text sets under LANSHAN_TEST_DATA, and our scores on them by their own scorer.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { extractHtml } from '../../lib/extract/html.ts'

const FOLDER = resolve(process.env.LANSHAN_TEST_DATA ?? '../shared/data', 'extraction')
const { score, mean } = await import(pathToFileURL(join(FOLDER, 'score.mjs')).href)

export interface Sample {
  bytes: Buffer
  url: string
  kind: 'article' | 'forum'
  text: string
  title?: string
}

export function readSet(name: 'articles' | 'mixed' | 'zh-gbk'): Sample[] {
  const lines = readFileSync(join(FOLDER, name, 'truth.jsonl'), 'utf8')
    .trim()
    .split('\n')
  return lines.map((line) => {
    const truth = JSON.parse(line)
    return { ...truth, bytes: gunzipSync(readFileSync(join(FOLDER, name, 'pages', `${truth.id}.html.gz`))) }
  })
}

/** A third of the hosts. The rules for the main text were written from the pages of the others. */
export function isHeldOut({ url }: Sample): boolean {
  return createHash('sha1').update(new URL(url).hostname).digest()[0] % 3 === 0
}

/** `asFile` withholds the address and the header, as `lanshan extract` has neither. */
export function scoresOf(samples: Sample[], asFile = false): Record<'precision' | 'recall' | 'f1', number> {
  return mean(
    samples.map(({ bytes, url, text }) => {
      const source = asFile ? { url: 'file:///page.html' } : { url, contentType: 'text/html; charset=utf-8' }
      return score(text, extractHtml({ bytes, ...source }).text)
    }),
  )
}
