import type { ReactNode } from 'react'
import { Frame, Notice } from '../app/portal/frame.tsx'
import { portalPage } from '../app/portal/portal-page.tsx'
import type { View } from '../app/portal/view.ts'

export const config = { unstable_runtimeJS: false }

function Missing({ view }: { view: View }): ReactNode {
  const { title, text } = view.t.notFound
  return (
    <Frame view={view} title={title}>
      <Notice title={title}>{text}</Notice>
    </Frame>
  )
}

export default portalPage<object>(Missing, { load: async () => ({}), status: 404 })
