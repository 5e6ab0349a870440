import type { Page } from '../extract/page.ts'

/** An apology is short. An article about error pages is longer. */
const MAX_APOLOGY_LENGTH = 400

// Each must be a whole clause: "Page not found" is an apology, "Fixing page not found errors" is not.
const APOLOGIES = [
  /^(?:http |error )?(?:404 ?)?(?:error )?(?:the |this |that )?(?:requested )?(?:(?:page|file|article|document|content|url) )?(?:you (?:requested|are looking for|were looking for) )?(?:(?:was |is )?not found|(?:could not|cannot|can[’']t|couldn[’']t) be found|(?:does not|doesn[’']t) exist|no longer exists)(?: \(?404\)?)?$/i,
  /^(?:404 ?)?(?:[您你]所?要?(?:访问|查看|请求|查找|找|訪問)的|指定的|该|此|這個|这个)?(?:页面|网页|文章|内容|信息|主题|帖子|頁面|網頁)(?:不存在|未找到|没有?找到|找不到了?|不见了|走丢了|已被?删除|已被?刪除)(?:或者?.{1,12})?$/,
  /^we (?:could not|cannot|can[’']t|couldn[’']t) find (?:the|this|that) page(?: you(?:[’']re| are| were) looking for| you requested)?$/i,
  /^(?:404 ?)?(?:找不到|未找到|无法找到|無法找到)(?:该|此|該)?(?:页面|网页|頁面|網頁)$/,
]
const BARE_CODE = /^(?:error ?)?404(?: ?(?:error|错误|錯誤|页面))?$/i
const EXCUSES = [
  /^(?:(?:the |this |our )?(?:web ?)?site (?:is )?|we(?:[’']re| are) )?(?:currently |temporarily )?(?:under(?:going)?|(?:down|closed|unavailable) for) (?:scheduled )?maintenance$/i,
  /^(?:503 )?service (?:temporarily )?unavailable$|^error establishing a database connection$/i,
  /^本?(?:网站|系统|站点|站|服务器|網站|系統)(?:正在(?:升级)?(?:维护|維護|升级)中?|(?:升级)?(?:维护|維護|升级)中)$/,
]

function saysOnly({ type, title, text }: Page, phrases: RegExp[]): boolean {
  if (type !== 'html' || text.length > MAX_APOLOGY_LENGTH) return false
  const opening = text.split('\n', 2).join('\n')
  const clauses = `${title}\n${opening}`.split(/[\n|_:：,，.。!！…–—]| - /)
  return clauses.some((clause) => phrases.some((phrase) => phrase.test(clause.trim())))
}

/** Whether a page that came with status 200 only says that there is no such page. */
export function isSoft404(page: Page): boolean {
  const { type, title, text } = page
  const isBareCode = type === 'html' && text.length <= MAX_APOLOGY_LENGTH && BARE_CODE.test(title.trim())
  return isBareCode || saysOnly(page, APOLOGIES)
}

/** Whether a page that came with status 200 only says that the site is down. */
export function isSoft503(page: Page): boolean {
  return saysOnly(page, EXCUSES)
}
