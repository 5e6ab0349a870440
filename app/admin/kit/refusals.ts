/** The refusals that an operator meets by a slip of the hand. The API itself speaks only English. */
const CHINESE: [RegExp, string][] = [
  [/^"(.*)" is not a web address\.$/s, '“$1”不是有效的网址。'],
  [/^"(.*)" is not an http or https address\.$/s, '“$1”不是 http 或 https 网址。'],
  [/^"(.*)" holds a user name.*/s, '“$1”含有用户名。请在“登录与请求头”中填写凭据。'],
  [/^"(.*)" was taken for a title\.$/s, '“$1”被当作标题，未导入。'],
  [/^The list holds no web address\.$/, '列表中没有网址。'],
  [/^A list may have (\d+) lines at most\.$/, '列表最多 $1 行。'],
  [/^The file is not text\..*/, '这不是文本文件。请把表格另存为“CSV UTF-8”。'],
  [/^(?:It|The file) is not (?:in )?UTF-8.*/, '文件不是 UTF-8 编码。请另存为“CSV UTF-8”或 UTF-8 文本。'],
  [/^The schedule is not a cron line.*/s, '定时重抓不是有效的 cron 格式，应形如“0 3 * * *”。'],
  [/^Pages fetched with credentials.*/, '用凭据抓取的页面任何人都能搜索。请先勾选“我已了解”。'],
  [/^(.+): must hold a letter.*/, '词语（$1）必须含有汉字、字母或数字。'],
  [/^(.+): must be one word.*/, '每次只能填写一个词（$1），不能含有分隔符或引号。'],
  [/^(.+): must be two different words.*/, '同义词（$1）至少要有两个不同的词。'],
  [/^(.+): must be a part of speech.*/, '词性（$1）应为 n、v、nr 这样的小写标记。'],
  [/^endsAt: must be after startsAt$/, '结束时间必须晚于开始时间。'],
  [/^email: This is not an email address$/, '邮箱格式不正确。'],
  [/^crawlerContact: .*/, '联系方式必须是一个邮箱或网址，只能使用英文字符。'],
  [/^The only admin cannot be removed\.$/, '不能删除唯一的管理员。'],
  [/^No seed has the id \d+\.$/, '这个站点不存在或已被删除。'],
  [/^The database or queue is unavailable\.$/, '数据库或队列暂时不可用。'],
]

/** Any other refusal keeps its English, behind a lead-in. */
export function inChinese(refusal: string): string {
  const known = CHINESE.find(([english]) => english.test(refusal))
  return known ? refusal.replace(...known) : `未能完成：${refusal}`
}
