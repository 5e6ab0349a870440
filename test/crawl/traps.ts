import { randomUUID } from 'node:crypto'
import { page } from './pages.ts'

/** An endless set of pages. `most` is how many requests a crawler may waste on it. */
export interface Trap {
  name: string
  entrance: string
  most: number
  serve(url: string): string
}

export const numberIn = (url: string): number => Number(/\d+/.exec(url)?.[0])
/** Takes a count of months since the year 0. */
export const month = (count: number): string =>
  `${Math.floor(count / 12)}-${String((count % 12) + 1).padStart(2, '0')}`

export const TRAPS: Trap[] = [
  {
    name: 'a relative link that repeats',
    entrance: 'infra/www/',
    most: 10,
    serve: () => page(['infra/www/']),
  },
  {
    name: 'two relative links that multiply',
    entrance: 'x/',
    most: 300,
    serve: () => page(['left/', 'right/'], { text: 'Welcome.' }),
  },
  {
    name: 'a calendar',
    entrance: `/calendar/${month(new Date().getFullYear() * 12)}`,
    most: 100,
    serve(url) {
      const now = numberIn(url) * 12 + Number(url.slice(-2)) - 1
      return page([month(now - 1), month(now + 1)], { text: `No events in ${month(now)}.` })
    },
  },
  {
    name: 'a pager with no last page',
    entrance: '/list?page=1',
    most: 520,
    serve: (url) => page([`?page=${numberIn(url) + 1}`], { text: `Page ${numberIn(url)}: nothing found.` }),
  },
  {
    name: 'a pager that prints the time',
    entrance: '/stamped?page=1',
    most: 520,
    serve: (url) =>
      page([`?page=${numberIn(url) + 1}`], {
        text: `Nothing found at ${new Date(numberIn(url) * 7).toISOString()}, in ${numberIn(url)}ms.`,
      }),
  },
  {
    name: 'a shop whose filters combine',
    entrance: '/shop?in=1',
    most: 1500,
    serve: (url) =>
      page(
        Array.from({ length: 40 }, (_, filter) => `${url}&f${filter}=1`),
        { text: 'Our goods.' },
      ),
  },
  {
    name: 'a parameter that is appended',
    entrance: '/s?a=1',
    most: 30,
    serve: (url) => page([`${url}&p${url.length}=1`]),
  },
  {
    name: 'random tokens',
    entrance: '/t?token=0',
    most: 1500,
    serve: () =>
      page(
        [1, 2, 3].map(() => `?token=${randomUUID()}`),
        { text: 'Please log in.' },
      ),
  },
]
