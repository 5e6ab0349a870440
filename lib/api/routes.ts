import type { Routes } from './api.ts'
import { guardRoutes } from './guard.ts'

/** Hooks and routes on the root of the server, registered in this order before the API. */
export const extensions: Routes[] = [
  // One on each line.
  guardRoutes,
]

/** The resources under /api/v1. Each has a scope of its own for hooks and body parsers. */
export const routes: Routes[] = [
  // One on each line.
]
