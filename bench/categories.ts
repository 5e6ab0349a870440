// The classifier's accuracy on pages that it has not seen, by the number of examples for each category.
// Needs Debian's libreoffice-help-zh-cn, python3.11-doc and openjdk-17-doc.
// npm run bench -- categories
import { hash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { BACKGROUND_PAGES, TEXT_LENGTH } from '../lib/categories/classify-pages.ts'
import { extractHtml } from '../lib/extract/html.ts'
import { Classifier } from '../lib/text/classifier.ts'
import { type Document, percent, readData } from './language/data.ts'

const EXAMPLES = [3, 10, 30]
const LONE_EXAMPLES = 10
const DRAWS = 5
/** Bounds the time that extraction takes, and keeps one large section from deciding the figure. */
const PAGES_PER_CATEGORY = 200

const shuffled = <T>(items: T[], key: (item: T) => string): T[] =>
  items
    .map((item) => ({ item, lot: hash('md5', key(item)) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ item }) => item)

function sections(root: string, names: string[]): Document[][] {
  return names.map((name) => {
    const files = readdirSync(join(root, name), { recursive: true, encoding: 'utf8' }).filter(
      (file) => file.endsWith('.html') && !/class-use|package-/.test(file),
    )
    return shuffled(files, String)
      .slice(0, PAGES_PER_CATEGORY)
      .map((file) => {
        const url = `http://localhost/${name}/${file}`
        const { title, text } = extractHtml({
          url,
          bytes: readFileSync(join(root, name, file)),
          contentType: 'text/html',
        })
        return { url, title, text }
      })
  })
}

function laws(names: string[]): Document[][] {
  const all = shuffled(readData('corpora/zh-laws.jsonl.gz'), ({ url }) => url)
  return names.map((name) =>
    all.filter(({ url }) => decodeURI(url).split('/')[3] === name).slice(0, PAGES_PER_CATEGORY),
  )
}

const OFFICE = '/usr/share/libreoffice/help/zh-CN/text'
const JAVA = '/usr/share/doc/openjdk-17-jre-headless/api'
const collections = Object.entries({
  'LibreOffice help': sections(OFFICE, ['sbasic', 'scalc', 'schart', 'simpress', 'smath', 'swriter']),
  'Chinese laws': laws(['DLC', '行政法规', '司法解释', '案例', '经济法']),
  'Java API': sections(JAVA, [
    'java.desktop',
    'java.management',
    'java.naming',
    'java.sql',
    'java.xml',
    'jdk.compiler',
  ]),
  'Python manual': sections('/usr/share/doc/python3.11/html', ['c-api', 'library']),
}).map(([name, categories]) => ({
  name,
  categories: categories.map((pages) =>
    pages.map((page) => ({ ...page, text: page.text.slice(0, TEXT_LENGTH) })),
  ),
}))

const rows = collections.flatMap(({ name, categories }, place) => {
  // The other collection in the same language stands for the pages that belong to no category.
  const strangers = collections[place ^ 1].categories.flat()
  const background = shuffled([...categories.flat(), ...strangers], ({ url }) => url).slice(
    0,
    BACKGROUND_PAGES,
  )
  return EXAMPLES.map((count) => {
    let [unseen, right, unlabelled, strangersLabelled] = [0, 0, 0, 0]
    for (let draw = 0; draw < DRAWS; draw++) {
      const drawn = categories.map((pages) => shuffled(pages, ({ url }) => url + draw))
      const examples = drawn.flatMap((pages, category) =>
        pages.slice(0, count).map((page) => ({ ...page, category })),
      )
      const classifier = new Classifier(examples, background)
      for (const [category, pages] of drawn.entries()) {
        const labels = pages.slice(count).map((page) => classifier.classify(page))
        unseen += labels.length
        right += labels.filter((label) => label === category).length
        unlabelled += labels.filter((label) => label === undefined).length
      }
      strangersLabelled += strangers.filter((page) => classifier.classify(page) !== undefined).length
    }
    return {
      collection: name,
      categories: categories.length,
      examples: count,
      unseen: unseen / DRAWS,
      right: percent(right, unseen),
      unlabelled: percent(unlabelled, unseen),
      'strangers labelled': percent(strangersLabelled, strangers.length * DRAWS),
    }
  })
})
console.table(rows)

console.table(
  collections.map(({ name, categories }) => {
    const background = shuffled(categories.flat(), ({ url }) => url).slice(0, BACKGROUND_PAGES)
    let [members, labelled, right] = [0, 0, 0]
    for (const alone of categories) {
      const examples = alone.slice(0, LONE_EXAMPLES).map((page) => ({ ...page, category: 0 }))
      const classifier = new Classifier(examples, background)
      for (const pages of categories) {
        const unseen = pages.slice(LONE_EXAMPLES)
        const { length } = unseen.filter((page) => classifier.classify(page) === 0)
        labelled += length
        if (pages === alone) [members, right] = [members + unseen.length, right + length]
      }
    }
    return {
      'each category alone': name,
      precision: percent(right, labelled),
      recall: percent(right, members),
    }
  }),
)
