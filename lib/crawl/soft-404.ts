import type { Page } from '../extract/page.ts'

/** An apology is short. An article about error pages is longer. */
const MAX_APOLOGY_LENGTH = 400

// Each must be a whole clause: "Page not found" is an apology, "Fixing page not found errors" is not.
const APOLOGIES = [
  /^(?:http |error )?(?:404 ?)?(?:error )?(?:the |this |that )?(?:requested )?(?:(?:page|file|article|document|content|url) )?(?:you (?:requested|are looking for|were looking for) )?(?:(?:was |is )?not found|(?:could not|cannot|can[’']t|couldn[’']t) be found|(?:does not|doesn[’']t) exist|no longer exists)(?: \(?404\)?)?$/i,
  /^(?:404 ?)?(?:[您你]所?要?(?:访问|查看|请求|查找|找|訪問)的|该|此|這個|这个)?(?:页面|网页|文章|内容|信息|頁面|網頁)(?:不存在|未找到|没有?找到|找不到了?|已被?删除|已被?刪除)(?:或者?.{1,10})?$/,
  /^(?:404 ?)?(?:找不到|未找到|无法找到|無法找到)(?:该|此|該)?(?:页面|网页|頁面|網頁)$/,
]
const BARE_CODE = /^(?:error ?)?404(?: ?(?:error|错误|錯誤|页面))?$/i

/** Whether a page that came with status 200 only says that there is no such page. */
export function isSoft404({ type, title, text }: Page): boolean {
  if (type !== 'html' || text.length > MAX_APOLOGY_LENGTH) return false
  if (BARE_CODE.test(title.trim())) return true
  const opening = text.split('\n', 2).join('\n')
  const clauses = `${title}\n${opening}`.split(/[\n|_:：,，.。!！–—]| - /)
  return clauses.some((clause) => APOLOGIES.some((apology) => apology.test(clause.trim())))
}
