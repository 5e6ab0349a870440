import type { ReactNode } from 'react'
import { Logo } from '../ui/logo.tsx'
import { PreferenceLinks } from '../ui/preference-links.tsx'
import { useLanguage, useTranslate } from './kit/language.tsx'
import { Card } from './kit/layout.tsx'

/** The frame of the screens that are seen before a login. */
export function Entrance({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const t = useTranslate()
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col justify-center gap-6 px-4 pb-16">
      <title>{`${title} · Lanshan`}</title>
      <div className="text-center">
        <Logo name={t('Lanshan', '阑珊')} className="text-3xl" />
      </div>
      <Card>
        <h1 className="font-semibold text-lg">{title}</h1>
        {children}
      </Card>
      <div className="text-center">
        <PreferenceLinks language={useLanguage()} />
      </div>
    </main>
  )
}
