'use client'

import { type ReactNode, useEffect, useState } from 'react'
import { Entrance } from '../entrance.tsx'
import { call, explaining } from '../kit/api.ts'
import { Input } from '../kit/fields.tsx'
import { Form, type Values } from '../kit/form.tsx'
import { useTranslate } from '../kit/language.tsx'
import { Notice } from '../kit/status.tsx'

/** Switching language or theme reloads the page without the link's fragment, so the tab remembers it. */
function useLink(): URLSearchParams | undefined {
  const [link, setLink] = useState<URLSearchParams>()
  useEffect(() => {
    if (location.hash) sessionStorage.setItem('setup-link', location.hash.slice(1))
    setLink(new URLSearchParams(sessionStorage.getItem('setup-link') ?? ''))
  }, [])
  return link
}

export default function Setup(): ReactNode {
  const t = useTranslate()
  const link = useLink()
  if (!link) return null
  const token = link.get('token')
  const email = link.get('email')
  const spent = t(
    'This link is incomplete, used or expired. For a new one, run “lanshan admin EMAIL” on the server.',
    '此链接不完整、已使用或已过期。请在服务器上运行“lanshan admin 邮箱”获取新链接。',
  )

  async function save(values: Values): Promise<void> {
    const password = values.text('password')
    if (password !== values.text('again'))
      throw new Error(t('The two passwords differ.', '两次输入的密码不一致。'))
    await call('POST', '/session/setup', { token, email: values.text('email'), password }).catch(
      explaining({ 403: spent }),
    )
    sessionStorage.removeItem('setup-link')
    location.replace('/admin')
  }

  const password = {
    type: 'password',
    autoComplete: 'new-password',
    required: true,
    minLength: 8,
    maxLength: 128,
  }
  return (
    <Entrance
      title={email ? t('Choose a password', '设置密码') : t('Create the admin account', '创建管理员账号')}
    >
      {token ? (
        <Form submit={t('Save and log in', '保存并登录')} onSubmit={save}>
          <Input
            name="email"
            type="email"
            label={t('Email', '邮箱')}
            hint={t('Your name for logging in. No mail is sent to it.', '仅作登录名，不会向它发送邮件。')}
            autoComplete="username"
            defaultValue={email ?? ''}
            readOnly={email !== null}
            required
          />
          <Input
            name="password"
            label={t('Password', '密码')}
            hint={t('At least 8 characters.', '至少 8 个字符。')}
            {...password}
          />
          <Input name="again" label={t('Repeat it', '再输入一次')} {...password} />
        </Form>
      ) : (
        <Notice tone="bad">{spent}</Notice>
      )}
    </Entrance>
  )
}
