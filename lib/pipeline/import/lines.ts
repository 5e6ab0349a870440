const NEWLINE = 0x0a

/**
 * Splits bytes into lines, a chunk's worth at a time. A line of more than `maxBytes` is not kept in
 * memory, and comes out as `undefined`.
 */
export async function* splitLines(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<Iterable<Buffer | undefined>> {
  let parts: Buffer[] = []
  let length = 0

  function add(part: Buffer): void {
    length += part.length
    if (length <= maxBytes) parts.push(part)
  }

  function take(): Buffer | undefined {
    const line = length > maxBytes ? undefined : parts.length === 1 ? parts[0] : Buffer.concat(parts)
    parts = []
    length = 0
    return line
  }

  function* linesOf(chunk: Buffer): Generator<Buffer | undefined> {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end))
      yield take()
      start = end + 1
    }
    if (start < chunk.length) add(chunk.subarray(start))
  }

  for await (const chunk of chunks) yield linesOf(chunk)
  if (length > 0) yield [take()]
}
