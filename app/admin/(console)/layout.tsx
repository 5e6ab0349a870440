'use client'

import type { ReactNode } from 'react'
import type { Session } from '../../../lib/api/routes/session.ts'
import { Entrance } from '../entrance.tsx'
import { useApi } from '../kit/api.ts'
import { useTranslate } from '../kit/language.tsx'
import { Failure } from '../kit/status.tsx'
import { Login } from './login.tsx'
import { Sidebar } from './sidebar.tsx'

/** No screen holds any data of its own: the API is what keeps strangers out, and this only asks them to log in. */
export default function ConsoleLayout({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslate()
  const { data: session, error } = useApi<Session>('/session')
  if (!session) {
    return (
      error && (
        <Entrance title={t('The console is not available', '管理后台暂不可用')}>
          <Failure error={error} />
        </Entrance>
      )
    )
  }
  if (!session.admin) return <Login needsSetup={session.needsSetup} />
  return (
    <div className="lg:flex">
      <Sidebar admin={session.admin} />
      <main className="min-w-0 flex-1 px-4 py-6 lg:px-8 lg:py-7">{children}</main>
    </div>
  )
}
