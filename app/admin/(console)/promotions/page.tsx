'use client'

import type { ReactNode } from 'react'
import { RemoveButton } from '../../kit/actions.tsx'
import { DialogButton } from '../../kit/dialog.tsx'
import { count } from '../../kit/format.ts'
import { useTranslate } from '../../kit/language.tsx'
import { Card, Screen } from '../../kit/layout.tsx'
import { Badge, Badges } from '../../kit/status.tsx'
import { PagedTable } from '../../kit/table.tsx'
import { type Promotion, PromotionForm } from './promotion-form.tsx'

function Phase({ promotion: { startsAt, endsAt } }: { promotion: Promotion }): ReactNode {
  const t = useTranslate()
  if (endsAt && Date.parse(endsAt) <= Date.now()) return <Badge>{t('Ended', '已结束')}</Badge>
  if (startsAt && Date.parse(startsAt) > Date.now())
    return <Badge tone="accent">{t('Scheduled', '未开始')}</Badge>
  return <Badge tone="good">{t('Showing', '展示中')}</Badge>
}

export default function Promotions(): ReactNode {
  const t = useTranslate()
  return (
    <Screen
      title={t('Promotions', '推广')}
      hint={t(
        'Links shown above the results for chosen keywords: labelled, and three at most.',
        '搜索指定关键词时显示在结果上方的链接，带“推广”标记，最多三条。',
      )}
      actions={
        <DialogButton label={t('Promote a link', '新建推广')} look="primary">
          {(close) => <PromotionForm onDone={close} />}
        </DialogButton>
      }
    >
      <Card>
        <PagedTable<Promotion>
          path="/promotions"
          empty={t('Nothing is promoted yet.', '还没有推广。')}
          columns={[
            [
              t('Link', '链接'),
              ({ title, url }) => (
                <>
                  {title}
                  <div className="text-muted text-xs">{url}</div>
                </>
              ),
            ],
            [t('Keywords', '关键词'), ({ keywords }) => <Badges words={keywords} />],
            [t('State', '状态'), (promotion) => <Phase promotion={promotion} />, 'short'],
            [t('Priority', '优先级'), ({ priority }) => priority, 'number'],
            [t('Views', '展示'), ({ views }) => count(views), 'number'],
            [t('Clicks', '点击'), ({ clicks }) => count(clicks), 'number'],
          ]}
          actions={(promotion) => (
            <>
              <DialogButton label={t('Edit', '编辑')} look="quiet">
                {(close) => <PromotionForm promotion={promotion} onDone={close} />}
              </DialogButton>
              <RemoveButton
                path={`/promotions/${promotion.id}`}
                question={t(
                  `Remove “${promotion.title}” and its counts?`,
                  `删除“${promotion.title}”及其统计数据？`,
                )}
              />
            </>
          )}
        />
      </Card>
    </Screen>
  )
}
