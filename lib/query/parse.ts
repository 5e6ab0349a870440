import { fold } from '../text/fold.ts'
import { type Filter, parseFilter } from './filter.ts'

export const MAX_QUERY_LENGTH = 1000
export const MAX_CLAUSES = 64
export const MAX_DEPTH = 16

/** The query is beyond one of the limits above. Nothing else is an error. */
export class QueryLimitError extends Error {
  override readonly name = 'QueryLimitError'
}

export type Clause =
  | { readonly kind: 'text' | 'quoted'; readonly text: string }
  | { readonly kind: 'filter'; readonly filter: Filter }
  | { readonly kind: 'without' | 'intitle'; readonly of: Clause }
  | { readonly kind: 'group' | 'either'; readonly of: readonly Clause[] }

/** What closes each opening mark. Any of the three double quotes closes another, as people type them both ways. */
const CLOSING: ReadonlyMap<string, RegExp> = new Map([
  ...[...'"“”'].map((mark): [string, RegExp] => [mark, /["“”]/g]),
  ['《', /》/g],
  ['「', /」/g],
  ['『', /』/g],
])
/** Chinese needs no space before a filter: 招生site:pku.edu.cn. */
const TEXT_END = /[\s()|"“”《「『]|(?<=[一-鿿])(?=(?:site|filetype|intitle|inurl):\S)./g
/** A space after `site:` is a slip only where a host follows. */
const SPACED_HOST = / +(?=(?:https?:\/\/)?[a-z\d-]+\.[a-z\d])/y
const NOT_SPACE = /\S/g
const FIELD = /[a-z]{4,8}:/y

/** Where a pattern of one character next matches, or else the end of the text. */
function indexOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length
}

class Parser {
  private readonly folded: string
  private at = 0
  private clauseCount = 0

  constructor(private readonly typed: string) {
    this.folded = fold(typed)
  }

  /** Reads up to the bracket that closes this depth, or to the end. `|` binds tighter than a space. */
  sequence(depth: number): Clause[] {
    if (depth > MAX_DEPTH)
      throw new QueryLimitError(`A query may have at most ${MAX_DEPTH} levels of brackets`)
    const clauses: Clause[] = []
    let isAlternative = false
    while (this.skipSpace()) {
      const mark = this.folded[this.at]
      if (mark === ')') {
        this.at++
        if (depth > 0) break
      } else if (mark === '|' || (clauses.length > 0 && this.isAtOr())) {
        this.at += mark === '|' ? 1 : 2
        isAlternative = clauses.length > 0
      } else {
        const clause = this.clause(depth)
        clauses.push(isAlternative ? { kind: 'either', of: [clauses.pop() as Clause, clause] } : clause)
        isAlternative = false
      }
    }
    return clauses
  }

  private skipSpace(): boolean {
    if (this.at < this.folded.length) this.at = indexOf(NOT_SPACE, this.folded, this.at)
    return this.at < this.folded.length
  }

  private isAtOr(): boolean {
    return (
      this.folded.startsWith('or', this.at) &&
      /^(?:OR|ＯＲ)(?:[\s　]+\S|[("“《（])/.test(this.typed.slice(this.at))
    )
  }

  private clause(depth: number): Clause {
    const { folded, at } = this
    if (
      folded[at] === '-' &&
      /^[\s(]?$/.test(folded[at - 1] ?? '') &&
      /[^\s|)-]/.test(folded[at + 1] ?? '')
    ) {
      this.at++
      return { kind: 'without', of: this.clause(depth) }
    }
    FIELD.lastIndex = at
    const field = FIELD.test(folded) ? this.field(folded.slice(at, FIELD.lastIndex - 1), depth) : undefined
    return field ?? this.operand(depth)
  }

  private field(name: string, depth: number): Clause | undefined {
    const start = this.at
    const { clauseCount } = this
    this.at += name.length + 1
    SPACED_HOST.lastIndex = this.at
    if (name === 'site' && SPACED_HOST.test(this.folded)) this.at = SPACED_HOST.lastIndex
    if (/[^\s|)]/.test(this.folded[this.at] ?? '')) {
      if (name === 'intitle') return { kind: 'intitle', of: this.operand(depth) }
      const filter = this.folded[this.at] === '(' ? undefined : parseFilter(name, this.text().text)
      if (filter) return { kind: 'filter', filter }
    }
    this.at = start
    this.clauseCount = clauseCount
    return undefined
  }

  private operand(depth: number): Clause {
    if (this.folded[this.at] !== '(') return this.text()
    this.at++
    return { kind: 'group', of: this.sequence(depth + 1) }
  }

  /** A quotation, or else text up to the next space or operator. A mark that nothing closes is text. */
  private text(): Clause & { text: string } {
    if (++this.clauseCount > MAX_CLAUSES)
      throw new QueryLimitError(`A query may have at most ${MAX_CLAUSES} clauses`)
    const start = this.at
    const closing = CLOSING.get(this.folded[start])
    const end = closing ? indexOf(closing, this.folded, start + 1) : this.folded.length
    if (end < this.folded.length) {
      this.at = end + 1
      return { kind: 'quoted', text: this.typed.slice(start + 1, end) }
    }
    this.at = indexOf(TEXT_END, this.folded, start + 1)
    return { kind: 'text', text: this.typed.slice(start, this.at) }
  }
}

/** Reads the query language of docs/query-syntax.md. Texts in the result are as typed. */
export function parseQuery(query: string): Clause[] {
  if (
    query.length > MAX_QUERY_LENGTH &&
    (query.length > 2 * MAX_QUERY_LENGTH || [...query].length > MAX_QUERY_LENGTH)
  ) {
    throw new QueryLimitError(`A query may have at most ${MAX_QUERY_LENGTH} characters`)
  }
  return new Parser(query).sequence(0)
}
