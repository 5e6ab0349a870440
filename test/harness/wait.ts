import { setTimeout as sleep } from 'node:timers/promises'

/** Polls until `probe` gives something truthy, and returns it. */
export async function until<T>(
  probe: () => T | Promise<T>,
  what = String(probe),
  timeoutMs = 100_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs
  for (let pause = 10; Date.now() < deadline; pause = Math.min(pause * 1.5, 250)) {
    const value = await probe()
    if (value) return value
    await sleep(pause)
  }
  throw new Error(`Gave up waiting for ${what}`)
}
