import type { ReactNode } from 'react'
import { useState } from 'react'
import type { ScopePreview as Preview } from '../../../../lib/api/seed-schemas.ts'
import { call, useAction } from '../../kit/api.ts'
import { Button } from '../../kit/button.tsx'
import { Values } from '../../kit/form.tsx'
import { count, readableUrl } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Badge, Failure, Notice } from '../../kit/status.tsx'

function Outcome({ preview: { covers, links, problem, keeps, drops } }: { preview: Preview }): ReactNode {
  const t = useTranslate()
  const taken = links.filter(({ inScope }) => inScope).length
  return (
    <>
      <Notice tone="accent">
        {t(
          `Covers ${readableUrl(covers)} and takes ${taken} of these ${links.length} links on the first page.`,
          `覆盖 ${readableUrl(covers)}；起始页的 ${links.length} 个链接中会抓取 ${taken} 个。`,
        )}
      </Notice>
      {problem && <Notice tone="warn">{problem}</Notice>}
      {!!drops && (
        <Notice tone="warn">
          {t(
            `Saving removes ${count(drops)} indexed pages and keeps ${count(keeps ?? 0)}.`,
            `保存后将移除 ${count(drops)} 个已收录页面，保留 ${count(keeps ?? 0)} 个。`,
          )}
        </Notice>
      )}
      <ul className="max-h-48 space-y-1 overflow-y-auto empty:hidden">
        {links.map(({ url, inScope }) => (
          <li key={url} className="truncate">
            <Badge tone={inScope ? 'good' : 'plain'}>{inScope ? t('Take', '抓取') : t('Skip', '跳过')}</Badge>{' '}
            {readableUrl(url)}
          </li>
        ))}
      </ul>
    </>
  )
}

/** Stands in a seed's form, and shows what its fields would take without saving them. */
export function ScopePreview({ request }: { request(values: Values): object }): ReactNode {
  const t = useTranslate()
  const [preview, setPreview] = useState<Preview>()
  const { run, busy, error } = useAction(async (form: HTMLFormElement) => {
    setPreview(undefined)
    setPreview(await call<Preview>('POST', '/seeds/preview', request(new Values(form))))
  })
  return (
    <div className="flex flex-col gap-2">
      <div>
        <Button
          disabled={busy}
          onClick={({ currentTarget: { form } }) => form?.reportValidity() && run(form)}
        >
          {t('Preview the scope', '预览范围')}
        </Button>
      </div>
      <Failure error={error} />
      {preview && <Outcome preview={preview} />}
    </div>
  )
}
