import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { promotionSchema } from '../../../../lib/portal/promotion-schema.ts'
import { call } from '../../kit/api.ts'
import { Input, TextArea } from '../../kit/fields.tsx'
import { COMMAS, Form, type Values } from '../../kit/form.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Columns } from '../../kit/layout.tsx'

export type Promotion = z.infer<typeof promotionSchema>

/** A `datetime-local` field holds the browser's wall-clock time, with no zone. */
function toField(moment: string | null | undefined): string {
  if (!moment) return ''
  const date = new Date(moment)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
}

function fromField(text: string): string | null {
  return text ? new Date(text).toISOString() : null
}

export function PromotionForm({ promotion, onDone }: { promotion?: Promotion; onDone(): void }): ReactNode {
  const t = useTranslate()
  const save = (values: Values): Promise<unknown> =>
    call(promotion ? 'PATCH' : 'POST', promotion ? `/promotions/${promotion.id}` : '/promotions', {
      title: values.text('title'),
      url: values.text('url'),
      description: values.text('description'),
      keywords: values.list('keywords', COMMAS),
      priority: values.number('priority') ?? 0,
      startsAt: fromField(values.text('startsAt')),
      endsAt: fromField(values.text('endsAt')),
    })
  return (
    <Form submit={t('Save', '保存')} onSubmit={save} onDone={onDone}>
      <Input name="title" label={t('Title', '标题')} defaultValue={promotion?.title} required />
      <Input
        name="url"
        type="url"
        label={t('Address', '网址')}
        placeholder="https://"
        defaultValue={promotion?.url}
        required
      />
      <TextArea
        name="description"
        rows={2}
        label={t('Description', '描述')}
        defaultValue={promotion?.description}
      />
      <Columns>
        <Input
          name="keywords"
          label={t('Keywords', '关键词')}
          hint={t('Separated by commas.', '用逗号分隔。')}
          defaultValue={promotion?.keywords.join(', ')}
          required
        />
        <Input
          name="priority"
          type="number"
          label={t('Priority', '优先级')}
          hint={t('Higher comes first.', '数值大的排在前面。')}
          defaultValue={promotion?.priority ?? 0}
        />
        <Input
          name="startsAt"
          type="datetime-local"
          label={t('From (optional)', '开始时间（可选）')}
          defaultValue={toField(promotion?.startsAt)}
        />
        <Input
          name="endsAt"
          type="datetime-local"
          label={t('Until (optional)', '结束时间（可选）')}
          defaultValue={toField(promotion?.endsAt)}
        />
      </Columns>
    </Form>
  )
}
