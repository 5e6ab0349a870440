import type { ReactNode } from 'react'
import { changedFields, type SearchForm } from '../../lib/portal/search-form.ts'
import type { Messages } from './messages.ts'

interface SearchBoxProps {
  t: Messages
  /** The search being shown, whose tools stay on for the next one. */
  form?: SearchForm
  large?: boolean
}

/** A plain form. lib/portal/browser/search-box.ts fills the list and shows the button that clears. */
export function SearchBox({ t, form, large = false }: SearchBoxProps): ReactNode {
  return (
    <search className="block w-full max-w-160">
      <form action="/s" className={`relative flex ${large ? 'h-13' : 'h-11'}`}>
        <div className="relative flex min-w-0 flex-1">
          <input
            id="query"
            name="wd"
            defaultValue={form?.wd}
            // biome-ignore lint/a11y/noAutofocus: typing here is the one purpose of the home page
            autoFocus={large}
            autoComplete="off"
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="search"
            role="combobox"
            aria-label={t.searchLabel}
            aria-autocomplete="list"
            aria-controls="suggestions"
            aria-expanded={false}
            className="w-full rounded-l-xl border-2 border-line-strong border-r-0 bg-surface pr-10 pl-4 outline-hidden focus:border-accent"
          />
          <button
            id="clear-query"
            type="button"
            hidden
            aria-label={t.clearQuery}
            className="absolute inset-y-1 right-0 w-10 rounded-lg text-muted -outline-offset-2 hover:text-ink"
          >
            <svg
              viewBox="0 0 12 12"
              aria-hidden="true"
              className="mx-auto size-3 stroke-[1.4] stroke-current"
            >
              <path d="m1 1 10 10M11 1 1 11" />
            </svg>
          </button>
        </div>
        <div
          id="suggestions"
          role="listbox"
          aria-label={t.suggestions}
          hidden
          className="absolute inset-x-0 top-full z-20 mt-1.5 rounded-xl border border-line bg-surface p-1.5 text-[15px] shadow-pop *:cursor-pointer *:truncate *:rounded-lg *:px-3 *:py-2 *:hover:bg-sunken *:aria-selected:bg-accent-soft *:aria-selected:text-accent sm:right-28 sm:*:py-1.5"
        />
        {form && <HiddenFields form={{ ...form, wd: '', similar: '', verbatim: '' }} />}
        <button
          type="submit"
          className="shrink-0 rounded-r-xl bg-accent px-5 font-medium text-on-accent hover:bg-accent-strong sm:w-28"
        >
          {t.search}
        </button>
      </form>
    </search>
  )
}

export function HiddenFields({ form }: { form: SearchForm }): ReactNode {
  return changedFields({ ...form, pn: 0 }).map(([name, value]) => (
    <input key={name} type="hidden" name={name} value={value} />
  ))
}
