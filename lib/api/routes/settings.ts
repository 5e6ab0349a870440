import type { Context } from '../../runtime/context.ts'
import { liveSettings, updateSettings } from '../../settings/live.ts'
import { storedSettingsSchema } from '../../settings/schema.ts'
import type { Api } from '../api.ts'

const tags = ['settings']
const response = { 200: storedSettingsSchema }

export function settingsRoutes(api: Api, context: Context): void {
  api.get(
    '/settings',
    { schema: { summary: 'Read the settings', tags, response } },
    async () => (await context.use(liveSettings)).current,
  )

  api.patch(
    '/settings',
    {
      schema: {
        summary: 'Change some settings, at once and in every process',
        tags,
        body: storedSettingsSchema.partial().strict(),
        response,
      },
    },
    ({ body }) => updateSettings(context, body),
  )
}
