const steps: (() => unknown)[] = []

/** Runs `step` after the current test, or after the file when called from `beforeAll`. */
export function onCleanUp(step: () => unknown): void {
  steps.push(step)
}

export function pendingCleanUps(): number {
  return steps.length
}

export async function cleanUpTo(depth: number): Promise<void> {
  while (steps.length > depth) await steps.pop()?.()
}

export function cleanUp(): Promise<void> {
  return cleanUpTo(0)
}
