// Runs in the browser: suggestions under the search box, and the button that clears it.

/** Long enough to skip the keys in the middle of a burst, too short to notice. */
const PAUSE_MS = 40
/** Nothing longer has a completion. */
const MAX_TYPED = 100
/** Safari ends a composition before it sends the Enter that ended it, and marks that key with this code. */
const INPUT_METHOD_KEY = 229

class SearchBox {
  private suggestions: string[] = []
  /** The suggestion that the arrow keys are on, or -1 for what was typed. */
  private active = -1
  private typed = ''
  private request = new AbortController()

  constructor(
    private readonly input: HTMLInputElement,
    private readonly list: HTMLElement,
    private readonly clear: HTMLElement,
  ) {
    input.addEventListener('input', () => this.suggest())
    input.addEventListener('click', () => list.hidden && this.suggest())
    input.addEventListener('keydown', (event) => this.onKey(event))
    input.addEventListener('blur', () => this.close())
    input.form?.addEventListener('submit', () => this.close())
    // Keeps the focus in the box, so that the list is still there when the click arrives.
    list.addEventListener('mousedown', (event) => event.preventDefault())
    clear.addEventListener('click', () => {
      input.value = ''
      input.focus()
      this.suggest()
    })
    // After Back, the box names the results under it and not the search that followed them.
    addEventListener('pageshow', ({ persisted }) => {
      if (persisted) input.form?.reset()
      clear.hidden = input.value === ''
    })
    // Typing may have begun before this script arrived.
    if (input.value !== input.defaultValue) this.suggest()
  }

  /** Asks for completions of what the box holds. An answer to earlier typing never replaces a later one. */
  private suggest(): void {
    this.typed = this.input.value
    this.clear.hidden = this.typed === ''
    this.highlight(-1)
    if (this.typed.trim() === '' || this.typed.length > MAX_TYPED) {
      this.close()
      return
    }
    this.request.abort()
    this.request = new AbortController()
    const { signal } = this.request
    setTimeout(async () => {
      const answer = await fetch(`/api/v1/suggest?${new URLSearchParams({ q: this.typed })}`, { signal })
        .then((response) => response.json())
        .catch(() => ({}))
      if (!signal.aborted) this.show(answer.suggestions ?? [])
    }, PAUSE_MS)
  }

  private onKey(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY) {
      if (event.key === 'Enter') event.preventDefault()
    } else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault()
      // What was typed is one more stop in the ring.
      const stops = this.suggestions.length + 1
      if (this.list.hidden) this.suggest()
      else this.choose(((this.active + 1 + (event.key === 'ArrowDown' ? 1 : stops - 1)) % stops) - 1)
    } else if (event.key === 'Escape') {
      if (!this.list.hidden) this.choose(-1)
      this.close()
    }
  }

  private choose(index: number): void {
    this.request.abort()
    this.input.value = this.suggestions[index] ?? this.typed
    this.highlight(index)
  }

  private highlight(index: number): void {
    this.active = index
    for (const [at, option] of [...this.list.children].entries()) {
      option.setAttribute('aria-selected', String(at === index))
    }
    if (index < 0) this.input.removeAttribute('aria-activedescendant')
    else this.input.setAttribute('aria-activedescendant', this.list.children[index].id)
  }

  private close(): void {
    this.request.abort()
    this.show([])
  }

  private show(suggestions: string[]): void {
    this.suggestions = suggestions
    this.list.replaceChildren(...suggestions.map((suggestion, index) => this.optionOf(suggestion, index)))
    this.list.hidden = suggestions.length === 0
    this.input.setAttribute('aria-expanded', String(suggestions.length > 0))
    this.highlight(-1)
  }

  /** What a suggestion adds to the typed text is bold. */
  private optionOf(suggestion: string, index: number): HTMLElement {
    const known = suggestion.toLowerCase().startsWith(this.typed.toLowerCase()) ? this.typed.length : Infinity
    const added = document.createElement('b')
    added.append(suggestion.slice(known))
    const option = document.createElement('div')
    option.id = `suggestion-${index}`
    option.setAttribute('role', 'option')
    option.append(suggestion.slice(0, known), added)
    option.addEventListener('click', () => {
      this.choose(index)
      this.close()
      this.input.form?.submit()
    })
    return option
  }
}

const [input, list, clear] = ['query', 'suggestions', 'clear-query'].map((id) => document.getElementById(id))
if (input instanceof HTMLInputElement && list && clear) new SearchBox(input, list, clear)

export {}
