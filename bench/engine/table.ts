/** Prints a Markdown table under its title. Numbers keep three significant digits. */
export function printTable(title: string, rows: readonly (readonly (string | number)[])[]): void {
  const cell = (value: string | number): string =>
    typeof value === 'number' ? String(Number(value.toPrecision(3))) : value
  const lines = [rows[0], rows[0].map(() => '---'), ...rows.slice(1)].map((row) => row.map(cell))
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)))
  const text = lines.map(
    (line) => `| ${widths.map((width, at) => (line[at] ?? '').padEnd(width)).join(' | ')} |`,
  )
  console.log(`\n${title}\n\n${text.join('\n')}`)
}
