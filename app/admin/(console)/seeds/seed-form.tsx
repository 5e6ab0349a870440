import { type ReactNode, useState } from 'react'
import type { Seed } from '../../../../lib/api/seed-schemas.ts'
import { call } from '../../kit/api.ts'
import { Input, More, Select, TextArea } from '../../kit/fields.tsx'
import { Form, type Values } from '../../kit/form.tsx'
import { type Phrase, useTranslate } from '../../kit/language.tsx'
import { Columns } from '../../kit/layout.tsx'
import { CredentialFields, credentialsOf } from './credential-fields.tsx'
import { ScopePreview } from './scope-preview.tsx'

export const SCOPES: Record<Seed['scope'], Phrase> = {
  path: ['Pages under this path', '此路径下的页面'],
  host: ['The whole host', '整个主机'],
  domain: ['The domain and its subdomains', '域名及其子域名'],
  outward: ['Also pages that it links to elsewhere', '连同站外被链接的页面'],
}

function scopeOf(values: Values): object {
  return {
    scope: values.text('scope'),
    depth: values.number('depth') ?? undefined,
    include: values.list('include'),
    exclude: values.list('exclude'),
  }
}

function PaceFields({ seed }: { seed?: Seed }): ReactNode {
  const t = useTranslate()
  const automatic = { type: 'number', placeholder: t('Automatic', '自动') }
  return (
    <More title={t('Schedule and limits', '计划与限制')}>
      <Columns>
        <Input
          name="schedule"
          list="schedules"
          label={t('Recrawl schedule', '定时重抓')}
          hint={t(
            'In cron’s form: “0 3 * * *” is 03:00 every day. Without one, each page is revisited as often as it changes.',
            'cron 格式，如“0 3 * * *”为每天 3 点。留空则按每个页面的更新频率回访。',
          )}
          placeholder={automatic.placeholder}
          defaultValue={seed?.schedule ?? ''}
        />
        <datalist id="schedules">
          <option value="0 * * * *">{t('Every hour', '每小时')}</option>
          <option value="0 3 * * *">{t('Every day at 03:00', '每天 3 点')}</option>
          <option value="0 3 * * 0">{t('Every Sunday at 03:00', '每周日 3 点')}</option>
          <option value="0 3 1 * *">{t('On the first of each month', '每月 1 日')}</option>
        </datalist>
        <Input
          name="pageLimit"
          label={t('Page limit', '页数上限')}
          min={1}
          defaultValue={seed?.pageLimit}
          {...automatic}
        />
        <Input
          name="delayMs"
          label={t('Pause between requests (ms)', '请求间隔（毫秒）')}
          min={0}
          defaultValue={seed?.delayMs ?? ''}
          {...automatic}
        />
        <Input
          name="connections"
          label={t('Connections', '并发连接数')}
          min={1}
          defaultValue={seed?.connections ?? ''}
          {...automatic}
        />
      </Columns>
    </More>
  )
}

/** Edits `seed`, or adds one. */
export function SeedForm({ seed, onDone }: { seed?: Seed; onDone(): void }): ReactNode {
  const t = useTranslate()
  const [scope, setScope] = useState<string>(seed?.scope ?? 'path')

  function save(values: Values): Promise<unknown> {
    const settings = {
      ...scopeOf(values),
      ...credentialsOf(values),
      schedule: values.text('schedule').trim() || null,
      pageLimit: values.number('pageLimit') ?? undefined,
      delayMs: values.number('delayMs'),
      connections: values.number('connections'),
    }
    if (seed) return call('PATCH', `/seeds/${seed.id}`, settings)
    return call('POST', '/seeds', { url: values.text('url'), ...settings })
  }

  const patterns = {
    rows: 2,
    hint: t('One pattern a line; * stands for anything.', '每行一条规则，* 代表任意字符。'),
  }
  return (
    <Form submit={t('Save', '保存')} onSubmit={save} onDone={onDone}>
      <Input
        name="url"
        label={t('Address', '网址')}
        placeholder="example.org/docs"
        defaultValue={seed?.url}
        readOnly={!!seed}
        required
      />
      <Columns>
        <Select
          name="scope"
          label={t('Scope', '范围')}
          options={Object.entries(SCOPES).map(([value, name]) => [value, t(...name)])}
          value={scope}
          onChange={(event) => setScope(event.target.value)}
        />
        {scope === 'outward' && (
          <Input
            name="depth"
            type="number"
            min={1}
            label={t('Links to follow outward', '向外跟随的层数')}
            defaultValue={seed?.depth ?? 1}
          />
        )}
      </Columns>
      <Columns>
        <TextArea
          name="include"
          label={t('Only addresses that contain', '只抓取包含这些内容的网址')}
          defaultValue={seed?.include.join('\n')}
          {...patterns}
        />
        <TextArea
          name="exclude"
          label={t('No addresses that contain', '排除包含这些内容的网址')}
          defaultValue={seed?.exclude.join('\n')}
          {...patterns}
        />
      </Columns>
      <ScopePreview
        request={(values) => ({ url: values.text('url'), seedId: seed?.id, ...scopeOf(values) })}
      />
      <PaceFields seed={seed} />
      <CredentialFields stored={seed?.headerNames ?? []} />
    </Form>
  )
}
