import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { blockedTermSchema } from '../../../../lib/api/routes/blocked-terms.ts'
import { RemoveButton } from '../../kit/actions.tsx'
import { call } from '../../kit/api.ts'
import { Input } from '../../kit/fields.tsx'
import { Form } from '../../kit/form.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Card } from '../../kit/layout.tsx'
import { PagedTable } from '../../kit/table.tsx'

export function BlockedTerms(): ReactNode {
  const t = useTranslate()
  return (
    <Card
      title={t('Blocked terms', '屏蔽词')}
      hint={t(
        'Kept out of hot searches, suggestions and related searches. They can still be searched.',
        '不会出现在热搜、搜索建议和相关搜索中，但仍然可以搜索。',
      )}
    >
      <Form
        inline
        resets
        submit={t('Block', '屏蔽')}
        onSubmit={(values) => call('POST', '/blocked-terms', { term: values.text('term') })}
      >
        <Input name="term" label={t('Term', '词语')} required />
      </Form>
      <PagedTable<z.infer<typeof blockedTermSchema>>
        path="/blocked-terms"
        limit={10}
        empty={t('No term is blocked.', '没有屏蔽词。')}
        columns={[[t('Term', '词语'), ({ term }) => term]]}
        actions={({ id }) => <RemoveButton path={`/blocked-terms/${id}`} />}
      />
    </Card>
  )
}
