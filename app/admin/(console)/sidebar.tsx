import {
  BookA,
  Braces,
  ChartColumn,
  Database,
  Gauge,
  Globe,
  ListOrdered,
  type LucideIcon,
  Megaphone,
  Menu,
  ScanSearch,
  Scissors,
  ScrollText,
  Settings,
  Tags,
  Unlink,
  Users,
  Waypoints,
} from 'lucide-react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { Logo } from '../../ui/logo.tsx'
import { PreferenceLinks } from '../../ui/preference-links.tsx'
import { ActionButton } from '../kit/actions.tsx'
import { call } from '../kit/api.ts'
import { type Phrase, useLanguage, useTranslate } from '../kit/language.tsx'

const GROUPS: [path: string, icon: LucideIcon, ...Phrase][][] = [
  [['', Gauge, 'Overview', '概览']],
  [
    ['seeds', Globe, 'Sites', '站点'],
    ['inspect', ScanSearch, 'Inspect a page', '页面诊断'],
    ['dead-links', Unlink, 'Dead links', '死链'],
  ],
  [
    ['words', BookA, 'Words', '词库'],
    ['workbench', Scissors, 'Workbench', '分词工作台'],
    ['ranking', ListOrdered, 'Ranking', '排序模型'],
    ['links', Waypoints, 'Link analysis', '链接分析'],
    ['categories', Tags, 'Categories', '分类'],
    ['promotions', Megaphone, 'Promotions', '推广'],
    ['searches', ChartColumn, 'Searches', '搜索统计'],
  ],
  [
    ['segments', Database, 'Index', '索引'],
    ['settings', Settings, 'Settings', '设置'],
    ['accounts', Users, 'Accounts', '账号'],
    ['audit', ScrollText, 'Audit log', '操作日志'],
  ],
]

const ITEM = 'flex items-center gap-2.5 rounded-lg px-3 py-1.5 hover:bg-sunken'

async function logOut(): Promise<void> {
  await call('DELETE', '/session')
  // A new page, so that nothing that was read stays in this tab's memory.
  location.assign('/admin')
}

export function Sidebar({ admin }: { admin: string }): ReactNode {
  const t = useTranslate()
  const [open, setOpen] = useState(false)
  const current = usePathname().split('/')[2] ?? ''
  return (
    <aside className="flex shrink-0 flex-col border-line bg-surface max-lg:border-b lg:sticky lg:top-0 lg:h-dvh lg:w-56 lg:overflow-y-auto lg:border-r">
      <div className="flex items-center justify-between px-5 py-4">
        <a href="/" title={t('Open the search page', '打开搜索首页')}>
          <Logo name={t('Lanshan', '阑珊')} />
        </a>
        <button
          type="button"
          aria-label={t('Menu', '菜单')}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="p-1.5 lg:hidden"
        >
          <Menu className="size-5" />
        </button>
      </div>
      <div className={`flex flex-1 flex-col ${open ? '' : 'max-lg:hidden'}`}>
        <nav className="flex-1 px-2.5 pb-3">
          {GROUPS.map((group, position) => (
            <div key={group[0][0]} className={position > 0 ? 'mt-2 border-line border-t pt-2' : ''}>
              {group.map(([path, Icon, ...name]) => (
                <Link
                  key={path}
                  href={path ? `/admin/${path}` : '/admin'}
                  prefetch={false}
                  onClick={() => setOpen(false)}
                  aria-current={path === current ? 'page' : undefined}
                  className={`${ITEM} aria-[current]:bg-accent-soft aria-[current]:font-medium aria-[current]:text-accent`}
                >
                  <Icon aria-hidden className="size-4 opacity-75" />
                  {t(...name)}
                </Link>
              ))}
            </div>
          ))}
          <a href="/reference" className={ITEM}>
            <Braces aria-hidden className="size-4 opacity-75" />
            {t('API reference', 'API 文档')}
          </a>
        </nav>
        <div className="border-line border-t py-3 pr-3 pl-5">
          <div className="flex items-center justify-between">
            <span className="truncate" title={admin}>
              {admin}
            </span>
            <ActionButton label={t('Log out', '退出')} look="quiet" act={logOut} />
          </div>
          <PreferenceLinks language={useLanguage()} />
        </div>
      </div>
    </aside>
  )
}
