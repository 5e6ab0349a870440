import type { ReactNode } from 'react'
import { addressOf, filtersOf, NO_TOOLS, type SearchForm } from '../../../lib/portal/search-form.ts'
import { HiddenFields } from '../search-box.tsx'
import { toolsOf } from '../tool-choices.ts'
import type { View } from '../view.ts'

/** The chevron is two borders of a turned square. */
const SUMMARY =
  'flex items-center gap-1.5 rounded-lg px-2 py-1.5 max-sm:gap-1 max-sm:pr-1 after:-mt-0.5 after:size-1.5 after:rotate-45 after:border-r after:border-b hover:bg-sunken [&::-webkit-details-marker]:hidden'

export function SearchTools({ view, form }: { view: View; form: SearchForm }): ReactNode {
  const { tools } = view.t
  const menus = toolsOf(view, form).map(({ name, label, choices }) => (
    <Menu
      key={name}
      name={label}
      state={choices.find(([value]) => value === form[name])?.[1]}
      isOn={form[name] !== ''}
    >
      <div className="max-h-96 overflow-y-auto *:block *:truncate *:rounded-lg *:px-3 *:py-2 *:-outline-offset-2 *:hover:bg-sunken *:aria-[current]:font-semibold *:aria-[current]:text-accent sm:max-w-64 sm:*:py-1.5">
        {choices.map(([value, text]) => (
          <a
            key={value}
            href={addressOf(form, { [name]: value })}
            aria-current={value === form[name] || undefined}
          >
            {text}
          </a>
        ))}
      </div>
    </Menu>
  ))
  return (
    <nav aria-label={tools.title} className="relative min-w-0 max-sm:w-full">
      {/* On a phone the row scrolls, and its menus escape it by hanging from the `nav`. */}
      <div className="-mx-4 flex items-center whitespace-nowrap px-2 [scrollbar-width:none] max-sm:overflow-x-auto sm:flex-wrap">
        {menus.slice(0, -1)}
        <Menu name={tools.site.label} state={form.site || tools.site.any} isOn={form.site !== ''}>
          <form action="/s" className="flex gap-2 p-1.5">
            <HiddenFields form={{ ...form, site: '' }} />
            <input
              name="site"
              defaultValue={form.site}
              aria-label={tools.site.label}
              placeholder="example.org"
              autoCapitalize="off"
              className="h-9 min-w-0 flex-1 rounded-lg border border-line-strong px-3 max-sm:text-base sm:w-52"
            />
            <button
              type="submit"
              className="whitespace-nowrap rounded-lg bg-accent px-3 text-on-accent hover:bg-accent-strong"
            >
              {tools.apply}
            </button>
          </form>
        </Menu>
        {menus.at(-1)}
        {(filtersOf(form) || form.sort) && (
          <a href={addressOf(form, NO_TOOLS)} className="px-2 py-1.5 text-link hover:underline">
            {tools.clear}
          </a>
        )}
      </div>
    </nav>
  )
}

interface MenuProps {
  /** All that a phone has room for while the tool is off. */
  name: string
  state?: string
  isOn: boolean
  children: ReactNode
}

/** A `details` element opens without JavaScript, and those that share a name close each other. */
function Menu({ name, state, isOn, children }: MenuProps): ReactNode {
  return (
    <details name="tool" className="sm:relative">
      <summary className={`${SUMMARY} ${isOn ? 'font-semibold text-accent' : ''}`}>
        {!isOn && <span className="sm:hidden">{name}</span>}
        <span className={isOn ? 'max-w-44 truncate' : 'max-sm:hidden'}>{state}</span>
      </summary>
      <div className="absolute z-10 mt-1 min-w-36 rounded-xl border border-line bg-surface p-1.5 text-ink text-sm shadow-pop max-sm:inset-x-0 sm:w-max">
        {children}
      </div>
    </details>
  )
}
