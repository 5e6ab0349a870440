import type { ReactNode } from 'react'
import { changedFields, type SearchForm } from '../../lib/portal/search-form.ts'
import type { Messages } from './messages.ts'
import { QueryInput } from './query-input.tsx'

interface SearchBoxProps {
  t: Messages
  /** The search being shown, whose tools stay on for the next one. */
  form?: SearchForm
  large?: boolean
}

export function SearchBox({ t, form, large = false }: SearchBoxProps): ReactNode {
  return (
    <search className="block w-full max-w-160">
      <form action="/s" className={`relative flex ${large ? 'h-13' : 'h-11'}`}>
        <QueryInput
          query={form?.wd ?? ''}
          label={t.searchLabel}
          listLabel={t.suggestions}
          autoFocus={large}
        />
        {form && <HiddenFields form={{ ...form, wd: '', similar: '', verbatim: '' }} />}
        <button
          type="submit"
          className="rounded-r-xl bg-accent px-5 font-medium text-on-accent hover:bg-accent-strong sm:w-28"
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
