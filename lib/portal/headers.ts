/** Tells the pages where a request comes from. The server sets it, whatever the client sent. */
export const NETWORK_HEADER = 'x-lanshan-network'

/** For the snapshot and other documents without scripts: nothing runs, and only our own styles and images load. */
export const INERT_POLICY =
  "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

/** Scripts need the nonce or our origin, and nothing at all loads from another host. */
export function pagePolicy(nonce: string, allowEval: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${allowEval ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}
