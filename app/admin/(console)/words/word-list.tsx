import type { ReactNode } from 'react'
import { RemoveButton } from '../../kit/actions.tsx'
import { API, call } from '../../kit/api.ts'
import { buttonClass } from '../../kit/button.tsx'
import { DialogButton } from '../../kit/dialog.tsx'
import { Form, type Values } from '../../kit/form.tsx'
import { ImportButton } from '../../kit/import-button.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Card } from '../../kit/layout.tsx'
import { type Column, PagedTable } from '../../kit/table.tsx'

interface WordListProps<Item> {
  path: string
  hint: string
  /** The format of its files, and a sample. */
  file: { format: string; example: string }
  columns: Column<Item>[]
  /** Turns the fields into an entry. `old` is the one that is being edited. */
  entry(values: Values, old?: Item): object
  /** The fields. */
  children(old?: Item): ReactNode
}

/** What the dictionary, the stop words and the synonyms share: add, list, edit, remove, import and export. */
export function WordList<Item>(props: WordListProps<Item>): ReactNode {
  const { path, hint, file, columns, entry, children } = props
  const t = useTranslate()
  return (
    <Card
      hint={hint}
      actions={
        <>
          <ImportButton path={`${path}/import`} {...file} />
          <a href={`${API}${path}/export`} download className={buttonClass()}>
            {t('Export', '导出')}
          </a>
        </>
      }
    >
      <Form inline resets submit={t('Add', '添加')} onSubmit={(values) => call('POST', path, entry(values))}>
        {children()}
      </Form>
      <PagedTable<Item & { id: number }>
        path={path}
        filter={t('Filter words', '筛选词语')}
        empty={t('None yet. Add one above, or import a file.', '还没有内容。可以在上方添加，或导入文件。')}
        columns={columns}
        actions={(item) => (
          <>
            <DialogButton label={t('Edit', '编辑')} look="quiet">
              {(close) => (
                <Form
                  submit={t('Save', '保存')}
                  onSubmit={(values) => call('PUT', `${path}/${item.id}`, entry(values, item))}
                  onDone={close}
                >
                  {children(item)}
                </Form>
              )}
            </DialogButton>
            <RemoveButton path={`${path}/${item.id}`} />
          </>
        )}
      />
    </Card>
  )
}
