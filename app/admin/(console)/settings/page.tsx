'use client'

import type { ReactNode } from 'react'
import type { StoredSettings } from '../../../../lib/settings/schema.ts'
import { ActionButton } from '../../kit/actions.tsx'
import { call, useApi } from '../../kit/api.ts'
import { Input } from '../../kit/fields.tsx'
import { Form, type Values } from '../../kit/form.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Columns, Row, Screen } from '../../kit/layout.tsx'
import { Loaded } from '../../kit/status.tsx'

/** The home page shows a logo at about a quarter of this, so it stays sharp on dense screens. */
const LOGO_BOX = { width: 480, height: 160 }

/** Scales a picture of any size and kind that the browser can show down to a PNG that the API takes. */
async function toLogo(file: File): Promise<string> {
  const image = new Image()
  image.src = await new Promise<string>((resolve) => {
    const reader = new FileReader()
    reader.onloadend = () => resolve(String(reader.result))
    reader.readAsDataURL(file)
  })
  await image.decode()
  const scale = Math.min(LOGO_BOX.width / image.width, LOGO_BOX.height / image.height)
  const size = { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) }
  const canvas = Object.assign(document.createElement('canvas'), size)
  canvas.getContext('2d')?.drawImage(image, 0, 0, size.width, size.height)
  return canvas.toDataURL('image/png')
}

function Fields({ settings }: { settings: StoredSettings }): ReactNode {
  const t = useTranslate()
  const field = (name: keyof StoredSettings): object => ({ name, defaultValue: settings[name] })
  const whole = { type: 'number', required: true }

  async function save(values: Values): Promise<void> {
    const file = values.file('logo')
    const logo =
      file &&
      (await toLogo(file).catch(() =>
        Promise.reject(new Error(t('The logo is not a picture.', '标志文件不是图片。'))),
      ))
    await call('PATCH', '/settings', {
      logo,
      siteName: values.text('siteName'),
      footer: values.text('footer'),
      crawlerContact: values.text('crawlerContact'),
      crawlDelayMs: values.number('crawlDelayMs'),
      searchLogDays: values.number('searchLogDays'),
      auditLogDays: values.number('auditLogDays'),
    })
  }

  return (
    <Form submit={t('Save', '保存')} done={t('Saved, and in effect.', '已保存并生效。')} onSubmit={save}>
      <Card title={t('Branding', '品牌')}>
        <Columns>
          <Input
            {...field('siteName')}
            label={t('Name of the portal', '站点名称')}
            placeholder={t('Lanshan', '阑珊')}
            maxLength={60}
          />
          <Input key={settings.logo} name="logo" type="file" accept="image/*" label={t('Logo', '标志')} />
        </Columns>
        {settings.logo && (
          <Row>
            {/* biome-ignore lint/performance/noImgElement: a data: URL has nothing to optimise */}
            <img src={settings.logo} alt={t('The current logo', '当前标志')} className="h-10" />
            <ActionButton
              label={t('Remove the logo', '移除标志')}
              look="quiet"
              act={() => call('PATCH', '/settings', { logo: '' })}
            />
          </Row>
        )}
        <Input
          {...field('footer')}
          label={t('Footer', '页脚')}
          hint={t(
            'Plain text at the foot of every public page.',
            '显示在每个公开页面底部的文字，如版权或备案号。',
          )}
          maxLength={500}
        />
      </Card>
      <Card title={t('Crawler', '爬虫')}>
        <Columns>
          <Input
            {...field('crawlerContact')}
            label={t('Contact', '联系方式')}
            hint={t(
              'An email or web address in the user agent, for webmasters to reach you.',
              '写入 User-Agent 的邮箱或网址，方便站长联系你。',
            )}
            placeholder="search@example.org"
          />
          <Input
            {...field('crawlDelayMs')}
            {...whole}
            min={0}
            label={t('Pause between requests (ms)', '请求间隔（毫秒）')}
            hint={t(
              'For each host. A site’s own Crawl-delay wins when it is longer.',
              '按主机计算。站点的 Crawl-delay 更长时以它为准。',
            )}
          />
        </Columns>
      </Card>
      <Card title={t('Logs', '日志')}>
        <Columns>
          <Input
            {...field('searchLogDays')}
            {...whole}
            min={1}
            label={t('Days to keep searches', '搜索记录保留天数')}
          />
          <Input
            {...field('auditLogDays')}
            {...whole}
            min={1}
            label={t('Days to keep the audit log', '操作日志保留天数')}
          />
        </Columns>
      </Card>
    </Form>
  )
}

export default function Settings(): ReactNode {
  const t = useTranslate()
  return (
    <Screen title={t('Settings', '设置')} hint={t('Changes need no restart.', '修改后无需重启。')}>
      <Loaded from={useApi<StoredSettings>('/settings')}>
        {(settings) => <Fields settings={settings} />}
      </Loaded>
    </Screen>
  )
}
