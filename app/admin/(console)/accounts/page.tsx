'use client'

import type { ReactNode } from 'react'
import type { Account } from '../../../../lib/api/routes/admins.ts'
import type { Token } from '../../../../lib/api/routes/tokens.ts'
import { ConfirmButton, RemoveButton } from '../../kit/actions.tsx'
import { call } from '../../kit/api.ts'
import { DialogButton } from '../../kit/dialog.tsx'
import { Input } from '../../kit/fields.tsx'
import type { Values } from '../../kit/form.tsx'
import { useTime } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { SecretForm } from './secret-form.tsx'

async function makeLink(values: Values): Promise<string> {
  const { path } = await call<{ path: string }>('POST', '/admins/links', { email: values.text('email') })
  return location.origin + path
}

async function makeToken(values: Values): Promise<string> {
  return (await call<{ token: string }>('POST', '/tokens', { name: values.text('name') })).token
}

function LinkForm({ email }: { email?: string }): ReactNode {
  const t = useTranslate()
  return (
    <SecretForm
      submit={t('Make a link', '生成链接')}
      make={makeLink}
      label={t('One-time link', '一次性链接')}
      hint={t(
        'Whoever opens it within 24 hours chooses this account’s password.',
        '在 24 小时内打开此链接，即可为该账号设置密码。',
      )}
    >
      <Input
        name="email"
        type="email"
        label={t('Email', '邮箱')}
        defaultValue={email}
        readOnly={!!email}
        required
      />
    </SecretForm>
  )
}

function Admins(): ReactNode {
  const t = useTranslate()
  const time = useTime()
  return (
    <Card
      title={t('Admins', '管理员')}
      actions={<DialogButton label={t('Add an admin', '添加管理员')}>{() => <LinkForm />}</DialogButton>}
    >
      <PagedTable<Account>
        path="/admins"
        empty={t('No admins.', '没有管理员。')}
        columns={[
          [t('Email', '邮箱'), ({ email }) => email],
          [t('Created', '创建时间'), ({ createdAt }) => time(createdAt), 'short'],
        ]}
        actions={({ id, email }) => (
          <>
            <DialogButton label={t('Change password', '修改密码')} look="quiet">
              {() => <LinkForm email={email} />}
            </DialogButton>
            <RemoveButton
              path={`/admins/${id}`}
              question={t(
                `Remove ${email}, and revoke the tokens that they made?`,
                `删除 ${email}，并吊销其创建的令牌？`,
              )}
            />
          </>
        )}
      />
    </Card>
  )
}

function Tokens(): ReactNode {
  const t = useTranslate()
  const time = useTime()
  const form = (): ReactNode => (
    <SecretForm
      submit={t('Create', '创建')}
      make={makeToken}
      label={t('Token', '令牌')}
      hint={t('Copy it now: it cannot be shown again.', '请立即复制，之后将无法再次查看。')}
    >
      <Input name="name" label={t('What it is for', '用途')} maxLength={100} required />
    </SecretForm>
  )
  return (
    <Card
      title={t('API tokens', 'API 令牌')}
      hint={t('A token lets a script do all that an admin can.', '脚本凭令牌可以执行管理员的全部操作。')}
      actions={<DialogButton label={t('New token', '新建令牌')}>{form}</DialogButton>}
    >
      <PagedTable<Token>
        path="/tokens"
        empty={t('No tokens yet.', '还没有令牌。')}
        columns={[
          [t('Name', '名称'), ({ name }) => name],
          [t('Made by', '创建者'), ({ createdBy }) => createdBy],
          [t('Created', '创建时间'), ({ createdAt }) => time(createdAt), 'short'],
          [t('Last used', '上次使用'), ({ lastUsedAt }) => time(lastUsedAt), 'short'],
        ]}
        actions={({ id, name }) => (
          <ConfirmButton
            label={t('Revoke', '吊销')}
            look="quiet"
            question={t(
              `Revoke “${name}”? Whatever uses it is refused at once.`,
              `吊销“${name}”？使用它的程序将立即被拒绝。`,
            )}
            act={() => call('DELETE', `/tokens/${id}`)}
          />
        )}
      />
    </Card>
  )
}

export default function Accounts(): ReactNode {
  const t = useTranslate()
  return (
    <Screen
      title={t('Accounts', '账号')}
      hint={t('Who may use this console and its API.', '谁可以使用管理后台和 API。')}
    >
      <Admins />
      <Tokens />
    </Screen>
  )
}
