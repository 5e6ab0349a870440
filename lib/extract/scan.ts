import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'
import { MAX_DEPTH } from './limits.ts'
import { SHADOW_ROOT, type Tag, tagNamed } from './tags.ts'

/** Attributes past this many on one element are ignored. */
const MAX_ATTRIBUTES = 64

/** The attributes of the start tag being read, as offsets, so that only those asked for become strings. */
export class Attributes {
  /** Name start, name end, value start and value end of each. */
  readonly offsets = new Int32Array(4 * MAX_ATTRIBUTES + 4)
  length = 0

  constructor(private readonly html: string) {}

  /** `name` is in lower case. */
  get(name: string): string | undefined {
    const { offsets, html } = this
    for (let at = 0; at < this.length; at += 4) {
      if (offsets[at + 1] - offsets[at] !== name.length || !this.spells(offsets[at], name)) continue
      const value = html.slice(offsets[at + 2], offsets[at + 3])
      return value.includes('&') ? decodeHTMLAttribute(value) : value
    }
    return undefined
  }

  private spells(start: number, name: string): boolean {
    for (let i = 0; i < name.length; i++) {
      if ((this.html.charCodeAt(start + i) | 0x20) !== name.charCodeAt(i)) return false
    }
    return true
  }
}

/** Every `open`, but that of a void element, is matched by a `close`. */
export interface Visitor {
  open(tag: Tag, attributes: Attributes): void
  close(tag: Tag): void
  text(text: string): void
}

/** Reads HTML in one pass. htmlparser2's own parser makes an object of every tag and has no limit on depth. */
export function scan(html: string, visitor: Visitor, isXhtml: boolean): void {
  const options = { decodeEntities: false, recognizeSelfClosing: isXhtml }
  const tokenizer = new Tokenizer(options, new Balancer(html, visitor, isXhtml))
  tokenizer.write(html)
  tokenizer.end()
}

/** Supplies the end tags that authors leave out, and drops those that close nothing. */
class Balancer implements TokenizerCallbacks {
  private readonly stack: Tag[] = []
  private readonly attributes: Attributes
  private tag = tagNamed('body')

  constructor(
    private readonly html: string,
    private readonly visitor: Visitor,
    private readonly isXhtml: boolean,
  ) {
    this.attributes = new Attributes(html)
  }

  ontext(start: number, end: number): void {
    const text = this.html.slice(start, end)
    const top = this.stack[this.stack.length - 1]
    this.visitor.text(
      !(top?.isSilent && top.name !== 'title') && text.includes('&') ? decodeHTML(text) : text,
    )
  }

  onopentagname(start: number, end: number): void {
    this.tag = tagNamed(this.html.slice(start, end))
    this.attributes.length = 0
  }

  onattribname(start: number, end: number): void {
    const { offsets, length } = this.attributes
    offsets[length] = start
    offsets[length + 1] = end
    offsets[length + 2] = offsets[length + 3] = 0
  }

  onattribdata(start: number, end: number): void {
    const { offsets, length } = this.attributes
    offsets[length + 2] = start
    offsets[length + 3] = end
  }

  onattribend(): void {
    if (this.attributes.length < 4 * MAX_ATTRIBUTES) this.attributes.length += 4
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
    while (stack.length > 0 && tag.ends.has(stack[stack.length - 1].name)) this.closeFrom(stack.length - 1)
    if (stack.length === MAX_DEPTH) this.closeFrom(MAX_DEPTH - 1)
    this.visitor.open(tag, this.attributes)
    if (!tag.isVoid) stack.push(tag)
  }

  onselfclosingtag(): void {
    this.onopentagend()
    const { tag, stack } = this
    const closes = this.isXhtml || !tag.isBlock
    if (closes && stack[stack.length - 1] === tag && tag.name !== 'a') this.closeFrom(stack.length - 1)
  }

  onclosetag(start: number, end: number): void {
    const tag = tagNamed(this.html.slice(start, end))
    for (let depth = this.stack.length - 1; depth >= 0; depth--) {
      const open = this.stack[depth]
      if (open.name === tag.name || (open.heading && tag.heading)) {
        this.closeFrom(depth)
        return
      }
      if (open.isTablePart && !tag.isTablePart) break
    }
    if (tag.name === 'p' || tag.name === 'br') this.visitor.open(tagNamed('br'), this.attributes)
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
