import { useEffect, useState } from 'react'

/** Long enough to skip the keys in the middle of a burst, too short to notice. */
const PAUSE_MS = 60
/** Nothing longer has a completion. */
const MAX_TYPED = 100

/** The suggestions for what has been typed. An answer to earlier typing never replaces a later one. */
export function useSuggestions(typed: string): string[] {
  const [suggestions, setSuggestions] = useState<string[]>([])
  useEffect(() => {
    if (typed.trim() === '' || typed.length > MAX_TYPED) return setSuggestions([])
    const abort = new AbortController()
    const timer = setTimeout(() => {
      fetch(`/api/v1/suggest?${new URLSearchParams({ q: typed })}`, { signal: abort.signal })
        .then((response) => response.json())
        .then((answer) => setSuggestions(answer.suggestions ?? []))
        .catch(() => abort.signal.aborted || setSuggestions([]))
    }, PAUSE_MS)
    return () => {
      clearTimeout(timer)
      abort.abort()
    }
  }, [typed])
  return suggestions
}
