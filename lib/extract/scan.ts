import { decodeHTML } from 'entities/decode'
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'
import { Attributes } from './attributes.ts'
import { MAX_DEPTH } from './limits.ts'
import { SHADOW_ROOT, type Tag, tagAt, tagNamed } from './tags.ts'

/** Every `open`, but that of a void element, is matched by a `close`. */
export interface Visitor {
  open(tag: Tag, attributes: Attributes): void
  close(tag: Tag): void
  text(text: string): void
  /** An end tag that a browser takes for a `<br>`. */
  endLine(): void
  /** Text that is all white space. */
  space(): void
}

/** Reads HTML in one pass. htmlparser2's own parser makes an object of every tag and has no limit on depth. */
export function scan(html: string, visitor: Visitor, isXhtml: boolean): void {
  // HTML ignores the slash, but whoever wrote `<script/>` or `<svg><title/>` did not mean to hide all that follows.
  const options = { decodeEntities: false, recognizeSelfClosing: true }
  const tokenizer = new Tokenizer(options, new Balancer(html, visitor, isXhtml))
  tokenizer.write(html)
  tokenizer.end()
}

/** Supplies the end tags that authors leave out, and drops those that close nothing. */
class Balancer implements TokenizerCallbacks {
  private readonly stack: Tag[] = []
  private readonly attributes: Attributes
  private tag = tagNamed('body')
  private nameStart = 0
  private nameEnd = 0
  private valueStart = 0
  private valueEnd = 0
  /** Steps left for finding what an end tag closes, so that stray ones under a deep stack take linear time. */
  private searchBudget: number

  constructor(
    private readonly html: string,
    private readonly visitor: Visitor,
    private readonly isXhtml: boolean,
  ) {
    this.attributes = new Attributes(html)
    this.searchBudget = 4 * html.length
  }

  ontext(start: number, end: number): void {
    const { html, stack } = this
    let at = start
    while (at < end && html.charCodeAt(at) <= 0x20) at++
    if (at === end) {
      this.visitor.space()
      return
    }
    const text = html.slice(start, end)
    const top = stack.length > 0 ? stack[stack.length - 1] : undefined
    const isCode = top?.isSilent && top.name !== 'title'
    this.visitor.text(!isCode && text.includes('&') ? decodeHTML(text) : text)
  }

  onopentagname(start: number, end: number): void {
    this.tag = tagAt(this.html, start, end)
    this.attributes.clear()
  }

  onattribname(start: number, end: number): void {
    this.nameStart = start
    this.nameEnd = end
    this.valueStart = this.valueEnd = 0
  }

  onattribdata(start: number, end: number): void {
    this.valueStart = start
    this.valueEnd = end
  }

  onattribend(): void {
    this.attributes.add(this.nameStart, this.nameEnd, this.valueStart, this.valueEnd)
  }

  onopentagend(): void {
    if (this.tag.name === 'template' && this.attributes.get('shadowrootmode')) this.tag = SHADOW_ROOT
    const { tag, stack } = this
    // A browser merges these into the root, wherever they stand and whether or not they are closed.
    if (tag.name === 'head') return
    if (tag.name === 'html' || tag.name === 'body') {
      this.visitor.open(tag, this.attributes)
      this.visitor.close(tag)
      return
    }
    while (tag.ends.size > 0 && stack.length > 0 && tag.ends.has(stack[stack.length - 1].name))
      this.closeFrom(stack.length - 1)
    if (stack.length === MAX_DEPTH) this.closeFrom(MAX_DEPTH - 1)
    this.visitor.open(tag, this.attributes)
    if (!tag.isVoid) stack.push(tag)
  }

  onselfclosingtag(): void {
    this.onopentagend()
    const { tag, stack } = this
    const closes = this.isXhtml || (!tag.isBlock && tag.name !== 'a') || tag.name === 'textarea'
    if (closes && stack[stack.length - 1] === tag) this.closeFrom(stack.length - 1)
  }

  onclosetag(start: number, end: number): void {
    const tag = tagAt(this.html, start, end)
    for (let depth = this.stack.length - 1; depth >= 0; depth--) {
      const open = this.stack[depth]
      if (open.name === tag.name || (open.heading && tag.heading)) {
        this.closeFrom(depth)
        return
      }
      if ((open.isTablePart && !tag.isTablePart) || --this.searchBudget < 0) break
    }
    if (tag.name === 'p' || tag.name === 'br') this.visitor.endLine()
  }

  onend(): void {
    this.closeFrom(0)
  }

  private closeFrom(depth: number): void {
    while (this.stack.length > depth) this.visitor.close(this.stack.pop() as Tag)
  }

  oncdata(start: number, end: number, offset: number): void {
    if (this.isXhtml) this.visitor.text(this.html.slice(start, end - offset))
  }

  onattribentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}
}
