import type { ReactNode } from 'react'
import type { SearchForm } from '../../lib/portal/search-form.ts'
import { Frame } from './frame.tsx'
import { toolsOf } from './tool-choices.ts'
import type { View } from './view.ts'

const WORD_FIELDS = ['wd', 'phrase', 'any', 'none', 'title'] as const
const COUNTS = [10, 20, 50, 100]
const CONTROL =
  'h-10 w-full rounded-lg border border-line-strong bg-surface px-3 text-base text-ink sm:text-sm'

export function Advanced({ view, form }: { view: View; form: SearchForm }): ReactNode {
  const { t } = view
  return (
    <Frame view={view} title={t.advanced} withoutBox>
      <form action="/s" className="pt-8">
        <p aria-hidden className="font-semibold text-xl">
          {t.advanced}
        </p>
        <Group legend={t.fields.words}>
          {WORD_FIELDS.map((name) => (
            <Row key={name} name={name} label={t.fields[name]}>
              <input id={name} name={name} defaultValue={name === 'wd' ? form.wd : ''} className={CONTROL} />
            </Row>
          ))}
        </Group>
        <Group legend={t.fields.narrow}>
          <Row name="site" label={t.tools.site.label}>
            <input
              id="site"
              name="site"
              defaultValue={form.site}
              placeholder="example.org"
              autoCapitalize="off"
              className={CONTROL}
            />
          </Row>
          {toolsOf(view, form).map(({ name, label, choices }) => (
            <Row key={name} name={name} label={label}>
              <select id={name} name={name} defaultValue={form[name]} className={CONTROL}>
                {choices.map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </select>
            </Row>
          ))}
          <Row name="rn" label={t.fields.rn}>
            <select id="rn" name="rn" defaultValue={form.rn} className={CONTROL}>
              {COUNTS.map((count) => (
                <option key={count}>{count}</option>
              ))}
            </select>
          </Row>
        </Group>
        <button
          type="submit"
          className="mt-7 h-11 w-full rounded-xl bg-accent font-medium text-on-accent hover:bg-accent-strong sm:ml-48 sm:w-32"
        >
          {t.search}
        </button>
      </form>
    </Frame>
  )
}

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="mt-7 space-y-3">
      <legend className="font-semibold text-[15px]">{legend}</legend>
      {children}
    </fieldset>
  )
}

function Row({ name, label, children }: { name: string; label: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid items-center gap-y-1 sm:grid-cols-[12rem_1fr]">
      <label htmlFor={name} className="text-muted text-sm">
        {label}
      </label>
      {children}
    </div>
  )
}
