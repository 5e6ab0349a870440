import punycode from 'punycode.js'
import { readableUrl as unescaped } from '../../../lib/portal/display.ts'
import { useLanguage } from './language.tsx'

type Moment = string | number | Date

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB']
const NOTHING = '–'

export function count(value: number): string {
  return value.toLocaleString('en')
}

/** Three significant digits: enough to compare scores and timings by eye. */
export function rounded(value: number | null | undefined): string {
  return value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? NOTHING
}

export function milliseconds(value: number | null): string {
  return value === null ? NOTHING : `${rounded(value)} ms`
}

export function percent(share: number): string {
  return share.toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 })
}

export function bytes(size: number): string {
  const power = Math.floor(Math.log10(Math.max(size, 1)) / 3)
  return `${rounded(size / 1000 ** power)} ${BYTE_UNITS[power]}`
}

const PUNYCODE_LABEL = /(?<=^https?:\/\/(?:[\w-]+\.)*)xn--[a-z\d-]+/g

/** A URL as it was typed: with 中文 in place of %E4%B8%AD%E6%96%87 or xn--fiq228c. */
export function readableUrl(url: string): string {
  try {
    return unescaped(url.replace(PUNYCODE_LABEL, punycode.toUnicode))
  } catch {
    // An imported address may hold a label that only looks like Punycode.
    return unescaped(url)
  }
}

/** Formats in the browser's time zone and the console's language. */
export function useTime(
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium', timeStyle: 'short' },
): (moment: Moment | null | undefined) => string {
  const format = new Intl.DateTimeFormat(useLanguage() === 'zh' ? 'zh-CN' : 'en-GB', options)
  return (moment) => (moment ? format.format(new Date(moment)) : NOTHING)
}
