import type { ReactNode } from 'react'
import { Checkbox, Input, More, TextArea } from '../../kit/fields.tsx'
import type { Values } from '../../kit/form.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Columns } from '../../kit/layout.tsx'

/** Stored credentials are never read back, so empty fields leave them as they are. */
export function credentialsOf(values: Values): object {
  const headers = values.list('headers').map((line) => {
    const [name, ...value] = line.split(':')
    return [name.trim(), value.join(':').trim()]
  })
  const username = values.text('username')
  return {
    headers: headers.length > 0 || values.checked('forget') ? Object.fromEntries(headers) : undefined,
    basicAuth: username ? { username, password: values.text('password') } : undefined,
    confirmPublic: values.checked('confirmPublic') || undefined,
  }
}

export function CredentialFields({ stored }: { stored: string[] }): ReactNode {
  const t = useTranslate()
  return (
    <More title={t('Login and headers', '登录与请求头')}>
      <Columns>
        <Input name="username" label={t('User name', '用户名')} />
        <Input name="password" type="password" autoComplete="new-password" label={t('Password', '密码')} />
      </Columns>
      <TextArea
        name="headers"
        rows={2}
        label={t('Request headers', '请求头')}
        hint={t('One a line. They go to this site’s own host only.', '每行一个，只发送给此站点自己的主机。')}
        placeholder="Cookie: session=…"
      />
      <Checkbox
        name="confirmPublic"
        label={t(
          'I understand that anyone can search and read the pages fetched with these credentials.',
          '我已了解：用这些凭据抓取的页面，任何人都能搜索和阅读。',
        )}
      />
      {stored.length > 0 && (
        <Checkbox
          name="forget"
          label={t('Forget the stored headers: ', '清除已保存的请求头：') + stored.join(', ')}
        />
      )}
    </More>
  )
}
