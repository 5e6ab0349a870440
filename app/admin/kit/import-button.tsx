import { type ReactNode, useState } from 'react'
import { call } from './api.ts'
import { DialogButton } from './dialog.tsx'
import { Input, TextArea } from './fields.tsx'
import { Form, type Values } from './form.tsx'
import { count } from './format.ts'
import { useTranslate } from './language.tsx'
import { inChinese } from './refusals.ts'
import { Notice } from './status.tsx'

interface Imported {
  added: number
  existing: number
  /** Where `rejected` may hold only the first. */
  rejectedCount?: number
  rejected: { line: number; error: string }[]
}

interface ImportProps {
  path: string
  /** Says what the list should look like. */
  format: string
  example: string
}

const REJECTIONS_SHOWN = 100

function Report({ added, existing, rejected, rejectedCount = rejected.length }: Imported): ReactNode {
  const t = useTranslate()
  return (
    <Notice tone={rejectedCount > 0 ? 'warn' : 'good'}>
      {t(
        `${count(added)} added, ${count(existing)} there already, ${count(rejectedCount)} rejected.`,
        `新增 ${count(added)} 条，已存在 ${count(existing)} 条，有误 ${count(rejectedCount)} 条。`,
      )}
      {rejected.slice(0, REJECTIONS_SHOWN).map(({ line, error }) => (
        <div key={`${line} ${error}`}>
          {t(`Line ${line}: ${error}`, `第 ${line} 行：${inChinese(error)}`)}
        </div>
      ))}
    </Notice>
  )
}

function ImportForm({ path, format, example }: ImportProps): ReactNode {
  const t = useTranslate()
  const [result, setResult] = useState<Imported>()
  async function send(values: Values): Promise<void> {
    setResult(undefined)
    setResult(await call<Imported>('POST', path, values.file('file') ?? new Blob([values.text('list')])))
  }
  return (
    <Form submit={t('Import', '导入')} onSubmit={send} resets>
      <TextArea
        name="list"
        label={t('Paste a list', '粘贴列表')}
        hint={format}
        placeholder={example}
        rows={6}
      />
      <Input name="file" type="file" label={t('Or choose a file', '或选择文件')} />
      {result && <Report {...result} />}
    </Form>
  )
}

export function ImportButton(props: ImportProps): ReactNode {
  const t = useTranslate()
  return <DialogButton label={t('Import', '导入')}>{() => <ImportForm {...props} />}</DialogButton>
}
