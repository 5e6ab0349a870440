/** After this, a stop that has not finished is cut short. Nothing acknowledged is lost by that. */
const STOP_DEADLINE_MS = 25_000
const PARENT_POLL_MS = 500

/**
 * Resolves when the process is asked to stop. Repeats are ignored: under npm, one Ctrl-C arrives
 * twice. npm cannot pass on a `kill -9` of itself, so its death counts as a request too.
 */
export function stopRequested(): Promise<void> {
  const request = new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve())
    if (['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) {
      const parent = process.ppid
      setInterval(() => process.ppid !== parent && resolve(), PARENT_POLL_MS).unref()
    }
  })
  return request.then(() => void setTimeout(() => process.exit(1), STOP_DEADLINE_MS).unref())
}
