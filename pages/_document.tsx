import { type DocumentProps, Head, Html, Main, NextScript } from 'next/document'
import type { ReactNode } from 'react'
import type { PageProps } from '../app/portal/portal-page.tsx'
import { htmlLanguage } from '../lib/portal/language.ts'
import { SCRIPTS } from '../lib/portal/scripts.ts'

export default function Document({ __NEXT_DATA__: { props, buildId } }: DocumentProps): ReactNode {
  // Next's own error pages come without a view.
  const { view }: Partial<PageProps> = props.pageProps ?? {}
  return (
    <Html lang={htmlLanguage(view?.language ?? 'en')} data-theme={view?.theme}>
      <Head>
        <link rel="icon" href="/icon.svg" />
        {SCRIPTS.map((name) => (
          <script key={name} type="module" src={`/scripts/${name}?v=${buildId}`} />
        ))}
      </Head>
      <body className="bg-page text-ink antialiased">
        <Main />
        <NextScript />
      </body>
    </Html>
  )
}
