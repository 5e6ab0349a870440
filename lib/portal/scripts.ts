/** The compiled files of lib/portal/browser, which are all the JavaScript of the public pages. */
export const SCRIPTS = ['search-box.js', 'result-page.js']
