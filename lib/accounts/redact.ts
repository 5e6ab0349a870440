const SECRET_FIELD = /password|token|secret|credential|auth|header|cookie|logo/i
const URL_CREDENTIALS = /^(\s*[a-z]+:\/\/)?[^/?#]*:[^/?#]*@/i
/** Enough for any form of the console; a bulk call is cut. */
const MAX_LENGTH = 2000

/** A request's values as one line for the audit log, without passwords, headers or images. */
export function redact(values: object): string {
  const text = JSON.stringify(values, (key, value: unknown) => {
    if (SECRET_FIELD.test(key) && value && value !== true) return '…'
    if (typeof value !== 'string') return value
    return value.slice(0, MAX_LENGTH).replace(URL_CREDENTIALS, '$1…@')
  })
  if (text === '{}') return ''
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).toWellFormed()}…` : text
}
