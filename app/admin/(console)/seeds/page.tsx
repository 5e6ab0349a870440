'use client'

import type { ReactNode } from 'react'
import { DialogButton } from '../../kit/dialog.tsx'
import { ImportButton } from '../../kit/import-button.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { SeedForm } from './seed-form.tsx'
import { QuickAdd, SeedTable } from './seed-table.tsx'

export default function Seeds(): ReactNode {
  const t = useTranslate()
  return (
    <Screen
      title={t('Sites', '站点')}
      hint={t(
        'Each address is a seed: the crawl starts there and takes the pages under it.',
        '每个网址都是一个种子：从它开始，抓取它之下的页面。',
      )}
      actions={
        <>
          <ImportButton
            path="/seeds/import"
            format={t(
              'One address a line, or a CSV file with a column of addresses.',
              '每行一个网址，或含有网址列的 CSV 文件。',
            )}
            example={'example.org\nhttps://example.com/docs/'}
          />
          <DialogButton label={t('Add with options', '按选项添加')}>
            {(close) => <SeedForm onDone={close} />}
          </DialogButton>
        </>
      }
    >
      <Card>
        <QuickAdd />
        <SeedTable filter={t('Filter sites', '筛选站点')} />
      </Card>
    </Screen>
  )
}
