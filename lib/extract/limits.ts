/** Bytes of one resource. Anything larger is refused. */
export const MAX_BYTES = 64 * 1024 * 1024
/** Characters kept of a page's main text: several long novels. */
export const MAX_TEXT = 4_000_000
/** Characters kept of the aside, and of the comments. */
export const MAX_SIDE_TEXT = 500_000
export const MAX_TITLE = 300
export const MAX_DESCRIPTION = 1000
export const MAX_ANCHOR_TEXT = 200
/** As many as a sitemap may list. */
export const MAX_LINKS = 50_000
export const MAX_URL_LENGTH = 8192
/** Chromium's limit. Deeper elements are read as part of the deepest one that fits. */
export const MAX_DEPTH = 512
/** Elements and lines of one page. Past this, the rest is read as one line. */
export const MAX_PARTS = 1_000_000
