import type { Routes } from './api.ts'
import { keepAuditTrail } from './audit-trail.ts'
import { guardRoutes } from './guard.ts'
import { describeApi } from './openapi.ts'
import { shedOverload } from './overload.ts'
import { countRequests } from './request-metrics.ts'
import { adminRoutes } from './routes/admins.ts'
import { auditRoutes } from './routes/audit.ts'
import { documentRoutes } from './routes/documents.ts'
import { metricsRoutes } from './routes/metrics.ts'
import { overviewRoutes } from './routes/overview.ts'
import { segmentRoutes } from './routes/segments.ts'
import { sessionRoutes } from './routes/session.ts'
import { settingsRoutes } from './routes/settings.ts'
import { statusRoutes } from './routes/status.ts'
import { tokenRoutes } from './routes/tokens.ts'

/** Hooks and routes on the root of the server, registered in this order before the API. */
export const extensions: Routes[] = [
  // One on each line.
  countRequests,
  shedOverload,
  guardRoutes,
  keepAuditTrail,
  describeApi,
]

/** The resources under /api/v1. Each has a scope of its own for hooks and body parsers. */
export const routes: Routes[] = [
  // One on each line.
  documentRoutes,
  segmentRoutes,
  statusRoutes,
  settingsRoutes,
  sessionRoutes,
  adminRoutes,
  tokenRoutes,
  auditRoutes,
  overviewRoutes,
  metricsRoutes,
]
