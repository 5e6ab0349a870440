const CLEAR_LINE = '\r\x1b[K'

/** Results go to stdout; progress and warnings go to stderr. */
export class Output {
  private progressShown = false

  constructor(readonly json: boolean) {}

  /** One line of JSON under `--json`, else `text`. */
  result(value: unknown, text: string): void {
    this.clearProgress()
    process.stdout.write(`${this.json ? JSON.stringify(value) : printable(text)}\n`)
  }

  /** A line that the next one replaces, shown only on a terminal. */
  progress(text: string): void {
    if (!process.stderr.isTTY) return
    process.stderr.write(CLEAR_LINE + printable(text).slice(0, (process.stderr.columns || 80) - 1))
    this.progressShown = true
  }

  warn(text: string): void {
    this.clearProgress()
    process.stderr.write(`${printable(text)}\n`)
  }

  clearProgress(): void {
    if (this.progressShown) process.stderr.write(CLEAR_LINE)
    this.progressShown = false
  }
}

/** Crawled text must not be able to send commands to the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '')
}
