import type { Routes } from './api.ts'
import { keepAuditTrail } from './audit-trail.ts'
import { guardRoutes } from './guard.ts'
import { describeApi } from './openapi.ts'
import { shedOverload } from './overload.ts'
import { countRequests } from './request-metrics.ts'
import { adminRoutes } from './routes/admins.ts'
import { analysisRoutes } from './routes/analyses.ts'
import { analyzeRoutes } from './routes/analyze.ts'
import { auditRoutes } from './routes/audit.ts'
import { blockedTermRoutes } from './routes/blocked-terms.ts'
import { categoryRoutes } from './routes/categories.ts'
import { documentRoutes } from './routes/documents.ts'
import { inspectRoutes } from './routes/inspect.ts'
import { linkRoutes } from './routes/links.ts'
import { metricsRoutes } from './routes/metrics.ts'
import { newWordRoutes } from './routes/new-words.ts'
import { overviewRoutes } from './routes/overview.ts'
import { promotionRoutes } from './routes/promotions.ts'
import { searchRoutes } from './routes/search.ts'
import { searchStatisticsRoutes } from './routes/searches.ts'
import { seedImportRoutes, seedRoutes } from './routes/seeds.ts'
import { segmentRoutes } from './routes/segments.ts'
import { sessionRoutes } from './routes/session.ts'
import { settingsRoutes } from './routes/settings.ts'
import { statusRoutes } from './routes/status.ts'
import { tokenRoutes } from './routes/tokens.ts'
import { wordRoutes } from './routes/words.ts'
import { publicSite } from './site/index.ts'

/** Hooks and routes on the root of the server, registered in this order before the API. */
export const extensions: Routes[] = [
  // One on each line.
  countRequests,
  shedOverload,
  guardRoutes,
  keepAuditTrail,
  describeApi,
  publicSite,
]

/** The resources under /api/v1. Each has a scope of its own for hooks and body parsers. */
export const routes: Routes[] = [
  // One on each line.
  searchRoutes,
  seedRoutes,
  seedImportRoutes,
  inspectRoutes,
  documentRoutes,
  segmentRoutes,
  statusRoutes,
  settingsRoutes,
  sessionRoutes,
  adminRoutes,
  tokenRoutes,
  auditRoutes,
  overviewRoutes,
  promotionRoutes,
  searchStatisticsRoutes,
  blockedTermRoutes,
  metricsRoutes,
  wordRoutes,
  analyzeRoutes,
  newWordRoutes,
  categoryRoutes,
  linkRoutes,
  analysisRoutes,
]
