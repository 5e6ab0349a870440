import type { Attributes } from './attributes.ts'
import { Hint, hintsOf } from './hints.ts'
import { MAX_ANCHOR_TEXT, MAX_PARTS } from './limits.ts'
import type { Reference } from './links.ts'
import { Metadata } from './metadata.ts'
import { scan, type Visitor } from './scan.ts'
import { closeUp, tidy, unwrap, weigh } from './strings.ts'
import { type Tag, tagNamed } from './tags.ts'

/** A block element, or an inline one with hints. Its descendants are the boxes after it, up to `last`. */
export interface Box {
  index: number
  last: number
  parent: Box | undefined
  tag: Tag
  className: string
  hints: number
}

/** The text between two block boundaries. */
export interface Line {
  text: string
  /** The innermost box that holds all of it. */
  box: Box
  weight: number
  /** The part of `weight` that is the text of links. */
  linkWeight: number
  /** The level of the heading that it is in, or 0. */
  heading: number
}

/** All that one pass over a page keeps: flat lists in document order, in place of a DOM. */
export interface Outline {
  boxes: Box[]
  lines: Line[]
  metadata: Metadata
}

export function outlineOf(html: string, isXhtml = false): Outline {
  const outliner = new Outliner()
  scan(html, outliner, isXhtml)
  return outliner.finish()
}

export function contains(outer: Box, inner: Box): boolean {
  return outer.index <= inner.index && inner.index <= outer.last
}

const NOT_SPACE = /\S/
/** The `last` of a box that is still open. */
const OPEN = MAX_PARTS
/** The sign that manuals put after a heading, as a link to it. */
const PERMALINK = /[¶§#]/
/** The words of such an inline element do not run on into those beside it. */
const APART = Hint.Hidden | Hint.Furniture

class Outliner implements Visitor {
  private readonly metadata = new Metadata()
  private box: Box = {
    index: 0,
    last: OPEN,
    parent: undefined,
    tag: tagNamed('body'),
    className: '',
    hints: 0,
  }
  private readonly boxes = [this.box]
  private readonly lines: Line[] = []
  /** For each open element, whether it has a box. */
  private readonly boxed: boolean[] = []
  private readonly silent: Tag[] = []
  private pending = ''
  private pendingBox = this.box
  private isSpaceDue = false
  private endsInLink = false
  private linkWeight = 0
  private heading = 0
  private inLink = false
  private reference: Reference | undefined
  private codeDepth = 0
  private noscriptDepth = 0

  open(tag: Tag, attributes: Attributes): void {
    if (tag.isSilent) this.silent.push(tag)
    if (tag.isBlock) this.endLine()
    if (tag.heading) this.heading = tag.heading
    if (!tag.isVoid) this.boxed.push(this.openBox(tag, attributes))
    if (tag.isSpecial) this.openSpecial(tag, attributes)
  }

  private openSpecial(tag: Tag, attributes: Attributes): void {
    this.metadata.open(tag, attributes, this.noscriptDepth > 0)
    if (tag.name === 'a') {
      const href = attributes.get('href')
      // A heading may link to itself.
      this.inLink = href !== undefined && !(this.heading && href.startsWith('#'))
      this.reference = this.metadata.refer(href, '', 'anchor', attributes.get('rel'))
      // A style sheet sets apart the links of a menu, which have nothing between them in the markup.
      if (this.inLink && this.endsInLink) this.space()
    } else if (tag.name === 'img' && this.reference) {
      this.reference.text ||= `${attributes.get('alt') ?? ''} `.trimStart()
    } else if (tag.name === 'noscript') this.noscriptDepth++
    else if (tag.name === 'pre' || tag.name === 'code') this.codeDepth++
  }

  private openBox(tag: Tag, attributes: Attributes): boolean {
    // Highlighters give code such classes as `comment` and `meta`.
    if (this.codeDepth > 0 || this.silent.length > 0 || this.boxes.length === MAX_PARTS) return false
    const className = attributes.get('class') ?? ''
    const hints = hintsOf(tag, className, attributes)
    if (!tag.isBlock && hints === 0) return false
    if (hints & APART) this.space()
    this.box = { index: this.boxes.length, last: OPEN, parent: this.box, tag, className, hints }
    this.boxes.push(this.box)
    return true
  }

  close(tag: Tag): void {
    if (tag.isSilent) this.silent.pop()
    if (tag.isBlock) this.endLine()
    if (tag.heading) this.heading = 0
    if (tag.name === 'a') {
      this.inLink = false
      this.reference = undefined
    }
    if (tag.name === 'noscript') this.noscriptDepth--
    if (tag.name === 'pre' || tag.name === 'code') this.codeDepth--
    if (!this.boxed.pop()) return
    if (this.box.hints & APART) this.space()
    this.box.last = this.boxes.length - 1
    this.box = this.box.parent as Box
  }

  text(text: string): void {
    if (this.silent.length > 0) {
      this.metadata.silentText(this.silent[0], text)
      return
    }
    if (this.reference && this.reference.text.length < MAX_ANCHOR_TEXT) this.reference.text += text
    if (!NOT_SPACE.test(text)) {
      this.space()
      return
    }
    if ((this.inLink || this.heading) && text.length === 1 && PERMALINK.test(text)) return
    if (this.inLink) this.linkWeight += weigh(text.trim())
    if (!this.pending) this.pendingBox = this.box
    while (!contains(this.pendingBox, this.box)) this.pendingBox = this.pendingBox.parent as Box
    this.pending += this.isSpaceDue && text.charCodeAt(0) > 0x20 ? ` ${text}` : text
    this.isSpaceDue = false
    this.endsInLink = this.inLink
  }

  space(): void {
    if (this.silent.length > 0) return
    if (this.reference?.text && this.reference.text.length < MAX_ANCHOR_TEXT) this.reference.text += ' '
    this.isSpaceDue = this.pending !== ''
  }

  endLine(): void {
    this.space()
    if (this.pending && this.lines.length < MAX_PARTS) this.addLine()
  }

  private addLine(): void {
    const line = tidy(this.pendingBox.tag.name === 'pre' ? this.pending : unwrap(this.pending))
    const text = this.linkWeight > 0 ? line : closeUp(line)
    const weight = weigh(text)
    const linkWeight = Math.min(weight, this.linkWeight)
    if (text) this.lines.push({ text, box: this.pendingBox, weight, linkWeight, heading: this.heading })
    this.pending = ''
    this.isSpaceDue = false
    this.linkWeight = 0
  }

  finish(): Outline {
    this.addLine()
    this.box.last = this.boxes.length - 1
    return { boxes: this.boxes, lines: this.lines, metadata: this.metadata }
  }
}
