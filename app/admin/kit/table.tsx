import { type ReactNode, useState } from 'react'
import { type List, useApi, withQuery } from './api.ts'
import { Button } from './button.tsx'
import { CONTROL } from './fields.tsx'
import { count } from './format.ts'
import { useTranslate } from './language.tsx'
import { Empty, Loaded } from './status.tsx'

const KINDS = {
  text: 'wrap-anywhere min-w-28 text-left first:min-w-48',
  short: 'whitespace-nowrap text-left',
  number: 'whitespace-nowrap text-right tabular-nums',
  buttons: 'w-0 whitespace-nowrap py-0! text-right',
}

export type Column<Item> = [heading: string, cell: (item: Item) => ReactNode, kind?: keyof typeof KINDS]

interface TableProps<Item> {
  columns: Column<Item>[]
  /** The buttons at the end of a row. */
  actions?(item: Item): ReactNode
  empty?: ReactNode
}

/** A row keeps its open dialog, whatever comes or goes above it, by being known by its id or address. */
function keyOf(item: object, position: number): string {
  const { id, url } = item as { id?: unknown; url?: unknown }
  return String(id ?? url ?? position)
}

export function Table<Item extends object>(props: TableProps<Item> & { items: Item[] }): ReactNode {
  const { items, actions, empty } = props
  const t = useTranslate()
  if (items.length === 0) return <Empty>{empty}</Empty>
  const columns = [...props.columns]
  if (actions) columns.push([t('Actions', '操作'), actions, 'buttons'])
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard
    <div tabIndex={0} className="relative -mx-5 overflow-x-auto focus-visible:-outline-offset-2">
      <table className="w-full [&_tr>*]:px-3 [&_tr>*]:py-2.5 [&_tr>:first-child]:pl-5 [&_tr>:last-child]:pr-5">
        <thead>
          <tr>
            {columns.map(([heading, , kind = 'text']) => (
              <th key={heading} className={`font-medium text-muted text-xs ${KINDS[kind]}`}>
                <span className={kind === 'buttons' ? 'sr-only' : undefined}>{heading}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item, position) => (
            <tr key={keyOf(item, position)} className="border-line border-t">
              {columns.map(([heading, cell, kind = 'text']) => (
                <td key={heading} className={KINDS[kind]}>
                  {cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}

interface PagedTableProps<Item> extends TableProps<Item> {
  path: string
  /** The label of a box that filters the list, through its `q`. */
  filter?: string
  live?: boolean
  limit?: number
}

/** A list of the API, a page at a time. Give it a `key` where its path can change. */
export function PagedTable<Item extends object>(props: PagedTableProps<Item>): ReactNode {
  const { path, empty, filter, live, limit = 20 } = props
  const t = useTranslate()
  const [{ offset, q }, setView] = useState({ offset: 0, q: '' })
  const list = useApi<List<Item>>(withQuery(path, { q, offset, limit }), { live })
  const total = list.data?.total ?? 0
  const turnTo = (start: number): void => setView({ offset: start, q })
  // The last row of the last page was removed.
  if (offset > 0 && offset >= total) turnTo(offset - limit)
  const range = `${count(offset + 1)}–${count(Math.min(offset + limit, total))}`
  return (
    <>
      {filter && (total > limit || q || (list.isLoading && list.data)) && (
        <input
          type="search"
          aria-label={filter}
          placeholder={filter}
          maxLength={100}
          onChange={(event) => setView({ offset: 0, q: event.target.value })}
          className={`${CONTROL} h-9 max-w-xs`}
        />
      )}
      <Loaded from={list}>
        {({ items }) => (
          <Table {...props} items={items} empty={q ? t('Nothing matches.', '没有匹配项。') : empty} />
        )}
      </Loaded>
      {total > limit && (
        <div className="flex items-center justify-end gap-2">
          <span className="mr-auto text-muted tabular-nums">
            {t(`${range} of ${count(total)}`, `第 ${range} 条，共 ${count(total)} 条`)}
          </span>
          <Button disabled={offset === 0} onClick={() => turnTo(offset - limit)}>
            {t('Previous', '上一页')}
          </Button>
          <Button disabled={offset + limit >= total} onClick={() => turnTo(offset + limit)}>
            {t('Next', '下一页')}
          </Button>
        </div>
      )}
    </>
  )
}
