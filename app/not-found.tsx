import type { ReactNode } from 'react'
import { Frame, Notice } from './(portal)/frame.tsx'
import { currentView } from './(portal)/view.ts'

export default async function NotFound(): Promise<ReactNode> {
  const view = await currentView()
  const { title, text } = view.t.notFound
  return (
    <Frame view={view} title={title}>
      <Notice title={title}>{text}</Notice>
    </Frame>
  )
}
