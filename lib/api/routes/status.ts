import { readStatus } from '../../pipeline/status.ts'
import type { Context } from '../../runtime/context.ts'
import type { Api } from '../api.ts'
import { statusSchema } from '../index-schemas.ts'

export function statusRoutes(api: Api, context: Context): void {
  api.get(
    '/status',
    {
      schema: {
        summary: 'What is searchable, and whether work is left',
        tags: ['index'],
        response: { 200: statusSchema },
      },
    },
    () => readStatus(context),
  )
}
