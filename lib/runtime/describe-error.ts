/** An error as one line for a person. */
export function describeError(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return describeError(error.errors[0])
  const message = error instanceof Error ? error.message || error.name : String(error)
  return message.trim().replace(/\s*\n\s*/g, ' ')
}
