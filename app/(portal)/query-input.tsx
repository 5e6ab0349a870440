'use client'

import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { useSuggestions } from './use-suggestions.ts'

/** Safari ends a composition before it sends the Enter that ended it, and marks that key with this code. */
const INPUT_METHOD_KEY = 229

interface QueryInputProps {
  query: string
  label: string
  listLabel: string
  autoFocus: boolean
}

/** The box with its suggestions. The input is uncontrolled, so typing before hydration is kept. */
export function QueryInput({ query, label, listLabel, autoFocus }: QueryInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const [typed, setTyped] = useState('')
  const [open, setOpen] = useState(false)
  const [chosen, setChosen] = useState('')
  const suggestions = useSuggestions(typed)
  const shown = open && suggestions.length > 0
  const active = shown ? suggestions.indexOf(chosen) : -1

  function choose(suggestion: string): void {
    setChosen(suggestion)
    if (input.current) input.current.value = suggestion || typed
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === INPUT_METHOD_KEY) {
      if (event.key === 'Enter') event.preventDefault()
    } else if ((event.key === 'ArrowDown' || event.key === 'ArrowUp') && suggestions.length > 0) {
      event.preventDefault()
      setOpen(true)
      // What was typed is one more stop in the ring.
      const ring = ['', ...suggestions]
      const step = event.key === 'ArrowDown' ? 1 : ring.length - 1
      choose(ring[(active + 1 + step) % ring.length])
    } else if (event.key === 'Escape' && shown) {
      choose('')
      setOpen(false)
    }
  }

  return (
    <>
      <input
        ref={input}
        name="wd"
        defaultValue={query}
        // biome-ignore lint/a11y/noAutofocus: typing here is the one purpose of the home page
        autoFocus={autoFocus}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        enterKeyHint="search"
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-controls="suggestions"
        aria-expanded={shown}
        aria-activedescendant={active < 0 ? undefined : `suggestion-${active}`}
        className="min-w-0 flex-1 rounded-l-xl border-2 border-line-strong border-r-0 bg-surface px-4 outline-hidden focus:border-accent"
        onInput={(event) => {
          setTyped(event.currentTarget.value)
          setChosen('')
          setOpen(true)
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(false)}
      />
      <div
        id="suggestions"
        role="listbox"
        aria-label={listLabel}
        hidden={!shown}
        className="absolute inset-x-0 top-full z-20 mt-1.5 rounded-xl border border-line bg-surface p-1.5 shadow-pop"
        // Keeps the focus in the box, so that the list is still there when the click arrives.
        onMouseDown={(event) => event.preventDefault()}
      >
        {suggestions.map((suggestion, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box handles the keys
          <div
            key={suggestion}
            id={`suggestion-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            className="cursor-pointer truncate rounded-lg px-3 py-2 text-[15px] hover:bg-sunken aria-selected:bg-accent-soft aria-selected:text-accent sm:py-1.5"
            onClick={() => {
              choose(suggestion)
              setOpen(false)
              input.current?.form?.requestSubmit()
            }}
          >
            {suggestion}
          </div>
        ))}
      </div>
    </>
  )
}
