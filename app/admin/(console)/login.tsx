import type { ReactNode } from 'react'
import { Entrance } from '../entrance.tsx'
import { call, explaining } from '../kit/api.ts'
import { Input } from '../kit/fields.tsx'
import { Form, type Values } from '../kit/form.tsx'
import { useTranslate } from '../kit/language.tsx'
import { Notice } from '../kit/status.tsx'

export function Login({ needsSetup }: { needsSetup: boolean }): ReactNode {
  const t = useTranslate()
  const logIn = (values: Values): Promise<unknown> =>
    call('POST', '/session', { email: values.text('email'), password: values.text('password') }).catch(
      explaining({
        401: t('The email or the password is wrong.', '邮箱或密码不正确。'),
        429: t('Too many failed logins. Try again in 15 minutes.', '登录失败次数过多，请 15 分钟后再试。'),
      }),
    )
  return (
    <Entrance title={t('Log in to the console', '登录管理后台')}>
      {needsSetup && (
        <Notice tone="accent">
          {t(
            'There is no admin yet. To create one, open the link that Lanshan printed in the terminal when it started.',
            '还没有管理员。请打开阑珊启动时在终端打印的链接来创建账号。',
          )}
        </Notice>
      )}
      <Form submit={t('Log in', '登录')} onSubmit={logIn}>
        <Input name="email" type="email" label={t('Email', '邮箱')} autoComplete="username" required />
        <Input
          name="password"
          type="password"
          label={t('Password', '密码')}
          autoComplete="current-password"
          required
        />
      </Form>
      <p className="text-muted text-xs">
        {t('Lost the link or your password? On the server, run ', '丢失链接或忘记密码？请在服务器上运行 ')}
        <code className="whitespace-nowrap text-ink">npx lanshan admin {t('EMAIL', '邮箱')}</code>
      </p>
    </Entrance>
  )
}
