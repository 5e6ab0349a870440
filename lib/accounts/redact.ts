const SECRET_FIELD = /password|token|secret|credential|auth|header|cookie|logo/i
const URL_CREDENTIALS = /^(\s*[a-z]+:\/\/)?[^/?#]*:[^/?#]*@/i
/** Enough for any form of the console; longer texts and lists are cut. */
const MAX_LENGTH = 500
const MAX_ITEMS = 20

/** A request's values as JSON for the audit log, without passwords, headers or images. */
export function redact(values: object): string {
  return JSON.stringify(values, (key, value: unknown) => {
    if (SECRET_FIELD.test(key) && value && value !== true) return '…'
    if (Array.isArray(value) && value.length > MAX_ITEMS) return [...value.slice(0, MAX_ITEMS), '…']
    if (typeof value !== 'string') return value
    const shown = value.slice(0, 10 * MAX_LENGTH).replace(URL_CREDENTIALS, '$1…@')
    return shown.length > MAX_LENGTH ? `${shown.slice(0, MAX_LENGTH).toWellFormed()}…` : shown
  })
}
