// What the engine must answer, worked out by scanning every document.
import { addressOf, wordsOfAddress } from '../../lib/index/address.ts'
import { ANCHORS, ASIDE, KEYWORDS, TEXT, TITLE, URL_WORDS, withOneMore } from '../../lib/index/fields.ts'
import * as bm25 from '../../lib/query/impact.ts'
import { SCORE_UNIT } from '../../lib/query/rank.ts'
import { exactly, stemOf } from '../../lib/text/terms.ts'
import { COMPOUND, NEXT_CHARACTER, tokenize } from '../../lib/text/tokenize.ts'

function read(document) {
  const fields = [
    [TITLE, document.title],
    [TEXT, document.text],
    ...(document.keywords ?? []).map((keyword) => [KEYWORDS, keyword]),
    [ANCHORS, document.anchors ?? ''],
    [URL_WORDS, wordsOfAddress(addressOf(document.url))],
    [ASIDE, document.comments ?? ''],
    [ASIDE, document.aside ?? ''],
  ]
  const byTerm = new Map()
  let [length, start] = [0, 0]
  for (const [field, text] of fields) {
    const tokens = tokenize(text)
    const add = (word, position) => {
      for (const term of [stemOf(word), exactly(word)]) {
        byTerm.set(term, [...(byTerm.get(term) ?? []), { word, field, position: start + position }])
      }
    }
    tokens.forEach(({ kind, text, position }, index) => {
      if (kind === NEXT_CHARACTER) add(tokens[index - 1].text + text, position - 1)
      add(text, position)
    })
    const taken = tokens.filter(({ kind }) => kind !== COMPOUND).length
    if (field === TITLE || field === TEXT) length += taken
    if (taken > 0) start += taken + 1
  }
  return { document, length, of: (term) => byTerm.get(term) ?? [] }
}

function passes({ url, type = 'html', lang = '', category = '', date }, filter) {
  const { host, pathname } = new URL(url)
  switch (filter.name) {
    case 'site':
      return `.${host}`.endsWith(`.${filter.host}`) && `${pathname}/`.startsWith(`${filter.path}/`)
    case 'inurl':
      return (host + pathname).includes(filter.value)
    case 'filetype':
      return type === filter.value || type === `${filter.value}x`
    case 'lang':
      return lang.toLowerCase().split('-')[0] === filter.value
    case 'category':
      return category === filter.value
    case 'after':
      return date >= 1000 * filter.value
    default:
      return date < 1000 * filter.value
  }
}

function meets(page, condition) {
  switch (condition.kind) {
    case 'all':
      return condition.of.every((part) => meets(page, part))
    case 'any':
      return condition.of.some((part) => meets(page, part))
    case 'not':
      return !meets(page, condition.of)
    case 'filter':
      return passes(page.document, condition.filter)
    default: {
      const { terms, offsets, inTitle } = condition
      const isAt = (term, wanted) => page.of(term).some(({ position }) => position === wanted)
      return page
        .of(terms[0])
        .filter(({ field }) => !inTitle || field === TITLE)
        .some(({ position }) => terms.every((term, at) => isAt(term, position + offsets[at] - offsets[0])))
    }
  }
}

export class NaiveIndex {
  constructor(documents) {
    this.pages = documents.map(read)
    const total = this.pages.reduce((sum, { length }) => sum + length, 0)
    this.averageLength = bm25.averageLength(total, this.pages.length)
  }

  matching(condition) {
    return this.pages.filter((page) => meets(page, condition)).map(({ document }) => document)
  }

  positions(url, term) {
    const page = this.pages.find(({ document }) => document.url === url)
    return page.of(term).map(({ position }) => position)
  }

  /** Every match as `[url, score]`, best first. */
  rank(terms, condition) {
    const weights = new Map()
    for (const { term, weight, standsFor = [] } of terms) {
      const rarity = Math.min(...[term, ...standsFor].map((each) => this.idf(each)))
      weights.set(term, (weights.get(term) ?? 0) + weight * rarity)
    }
    const scale = 1 / (SCORE_UNIT * bm25.MAX_IMPACT)
    const scored = this.pages
      .filter((page) => meets(page, condition))
      .map((page) => {
        let score = 0
        for (const [term, weight] of weights) {
          score += Math.max(1, Math.round(scale * weight)) * this.impact(page, term)
        }
        return { ...page.document, score }
      })
    return scored
      .sort((a, b) => b.score - a.score || (a.score === 0 ? (b.linkScore ?? 0) - (a.linkScore ?? 0) : 0))
      .map(({ url, score }) => [url, score * SCORE_UNIT])
  }

  idf(term) {
    return bm25.idf(this.pages.filter((page) => page.of(term).length > 0).length, this.pages.length)
  }

  impact(page, term) {
    const all = page.of(term)
    let weighted = 0
    for (const form of new Set(all.map(({ word }) => word))) {
      const found = all.filter(({ word }) => word === form)
      const fields = found.reduce((sum, { field }) => (field === TEXT ? sum : withOneMore(sum, field)), 0)
      const factor = bm25.lengthFactor(bm25.lengthClass(page.length), this.averageLength)
      weighted += bm25.weightedFrequency(found.length, fields, factor)
    }
    return all.length === 0 ? 0 : bm25.impactOf(weighted)
  }
}
