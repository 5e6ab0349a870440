'use client'

import type { ReactNode } from 'react'
import type { Category } from '../../../../lib/api/word-schemas.ts'
import { ActionButton, RemoveButton } from '../../kit/actions.tsx'
import { call } from '../../kit/api.ts'
import { DialogButton } from '../../kit/dialog.tsx'
import { Input, TextArea } from '../../kit/fields.tsx'
import { Form, type Values } from '../../kit/form.tsx'
import { count, readableUrl } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { LastRun, useAnalysis } from '../analysis.tsx'

function CategoryForm({ category, onDone }: { category?: Category; onDone(): void }): ReactNode {
  const t = useTranslate()
  function save(values: Values): Promise<unknown> {
    const body = { name: values.text('name'), examples: values.list('examples') }
    return category ? call('PUT', `/categories/${category.id}`, body) : call('POST', '/categories', body)
  }
  return (
    <Form submit={t('Save', '保存')} onSubmit={save} onDone={onDone}>
      <Input name="name" label={t('Name', '名称')} defaultValue={category?.name} required />
      <TextArea
        name="examples"
        rows={6}
        label={t('Example pages', '示例页面')}
        hint={t(
          'One a line: the address of a page, or how the addresses of many begin.',
          '每行一个：页面的网址，或一批网址的共同前缀。',
        )}
        placeholder="https://example.org/news/"
        defaultValue={category?.examples.join('\n')}
        required
      />
    </Form>
  )
}

export default function Categories(): ReactNode {
  const t = useTranslate()
  const analysis = useAnalysis('categories')
  return (
    <Screen
      title={t('Categories', '分类')}
      hint={t(
        'Give each some example pages, and a classifier labels the rest.',
        '为每个分类给出一些示例页面，其余页面由分类器自动归类。',
      )}
      actions={
        <>
          <ActionButton
            label={t('Classify now', '立即分类')}
            act={() => call('POST', '/categories/classify')}
            done={t('The pages are being classified.', '正在为页面分类。')}
          />
          <DialogButton label={t('New category', '新建分类')} look="primary">
            {(close) => <CategoryForm onDone={close} />}
          </DialogButton>
        </>
      }
    >
      <Card>
        <PagedTable<Category>
          path="/categories"
          live
          empty={t(
            'No categories yet. Once there are, visitors can filter their results by them.',
            '还没有分类。建立分类后，访客可以按分类筛选结果。',
          )}
          columns={[
            [t('Name', '名称'), ({ name }) => name],
            [
              t('Examples', '示例'),
              ({ examples }) => (
                <div className="line-clamp-3 whitespace-pre-line text-muted">
                  {examples.map(readableUrl).join('\n')}
                </div>
              ),
            ],
            [t('Example pages found', '找到的示例页面'), ({ examplePages }) => count(examplePages), 'number'],
            [t('Pages', '页面数'), ({ pages }) => count(pages), 'number'],
          ]}
          actions={(category) => (
            <>
              <DialogButton label={t('Edit', '编辑')} look="quiet">
                {(close) => <CategoryForm category={category} onDone={close} />}
              </DialogButton>
              <RemoveButton
                path={`/categories/${category.id}`}
                question={t(
                  `Remove “${category.name}”? Its pages stay in the index.`,
                  `删除“${category.name}”？其中的页面仍保留在索引中。`,
                )}
              />
            </>
          )}
        />
        <LastRun analysis={analysis} />
      </Card>
    </Screen>
  )
}
