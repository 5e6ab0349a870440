import { isAscii, isUtf8 } from 'node:buffer'
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { analyse } from 'chardet'
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer'

/** Browsers honour a `<meta charset>` well past the 1,024 bytes that the standard promises. */
const DECLARATION_WINDOW = 64 * 1024
const SNIFF_STEP = 256
const GUESS_WINDOW = 32 * 1024
const IN_PAIRS = /^(?:[\xa1-\xfe]{2})+$/
const PAIRED = /^(?:GB18030|EUC-|Big5)/
/** The confidence that chardet gives any encoding in which a short text is valid. */
const NO_EVIDENCE = 10

export interface Decoded {
  text: string
  /** The WHATWG name, in lower case. */
  encoding: string
}

/** Decodes as a browser does: by byte order mark, header, declaration in the markup, and last by the bytes. */
export function decode(bytes: Uint8Array, contentType: string | undefined, isMarkup = true): Decoded {
  // A file has no header, and tools that save a page as UTF-8 leave its old declaration in it.
  if (contentType === undefined && !isAscii(bytes) && isUtf8(bytes))
    return { encoding: 'utf-8', text: new TextDecoder().decode(bytes) }
  const sniffer = new Sniffer({
    maxBytes: isMarkup ? DECLARATION_WINDOW : 3,
    transportLayerEncodingLabel: contentType?.match(/;\s*charset\s*=\s*["']?([^"';,\s]+)/i)?.[1],
  })
  for (let at = 0; at < Math.min(bytes.length, DECLARATION_WINDOW); at += SNIFF_STEP) {
    sniffer.write(bytes.subarray(at, at + SNIFF_STEP))
    if (sniffer.resultType !== ResultType.DEFAULT) break
  }
  const encoding = sniffer.resultType === ResultType.DEFAULT ? guess(bytes) : sniffer.encoding.toLowerCase()
  // The standard maps the encodings that browsers refuse to this name, and gives it no decoder.
  return { encoding, text: encoding === 'replacement' ? '' : new TextDecoder(encoding).decode(bytes) }
}

function guess(bytes: Uint8Array): string {
  if (isAscii(bytes)) return 'windows-1252'
  if (isUtf8(bytes)) return 'utf-8'
  const start = bytes.findIndex((byte) => byte >= 0x80)
  const sample = bytes.subarray(start, start + GUESS_WINDOW)
  const matches = analyse(sample)
  const runs =
    Buffer.from(sample)
      .toString('latin1')
      .match(/[\x80-\xff]+/g) ?? []
  // A few words are too few for statistics. If they all come in pairs of high bytes, they are most likely Chinese.
  if (runs.some((run) => run.length > 2) && runs.every((run) => IN_PAIRS.test(run)))
    return (
      matches
        .find(({ name, confidence }) => PAIRED.test(name) && confidence > NO_EVIDENCE)
        ?.name.toLowerCase() ?? 'gb18030'
    )
  const names = matches.map((match) => normalizeEncoding(match.name))
  return names.find((name) => name && name !== 'replacement') ?? 'windows-1252'
}
