import { afterAll, beforeEach } from 'vitest'
import { cleanUp, cleanUpTo, pendingCleanUps } from './cleanup.ts'

beforeEach(() => {
  const depth = pendingCleanUps()
  return () => cleanUpTo(depth)
})
afterAll(cleanUp)
