import { type Watched, watch } from '../db/watch.ts'
import type { Context } from '../runtime/context.ts'
import { defaultSettings, type StoredSettings } from './schema.ts'

/** The stored settings, in memory: `(await context.use(liveSettings)).current`. */
export async function liveSettings(context: Context): Promise<Watched<StoredSettings>> {
  const settings = await watch(context.sql, 'settings', async () => {
    const rows = await context.sql<{ key: string; value: unknown }[]>`select key, value from settings`
    return { ...defaultSettings, ...Object.fromEntries(rows.map(({ key, value }) => [key, value])) }
  })
  context.onClose(() => settings.close())
  return settings
}

export async function updateSettings(
  context: Context,
  patch: Partial<StoredSettings>,
): Promise<StoredSettings> {
  await context.sql`
    insert into settings select key, value from jsonb_each(${context.sql.json(patch)})
    on conflict (key) do update set value = excluded.value`
  const settings = await context.use(liveSettings)
  await settings.changed()
  return settings.current
}
