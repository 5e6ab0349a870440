import type { ReactNode } from 'react'
import type { Reason } from '../../../lib/crawl/reasons.ts'
import { type Phrase, useTranslate } from '../kit/language.tsx'
import { Badge, type Tone } from '../kit/status.tsx'

/** The name of each reason that the crawler records, and what an operator can do about it. */
export const REASONS: Record<Reason, { tone: Tone; name: Phrase; advice: Phrase }> = {
  ok: {
    tone: 'good',
    name: ['Fetched', '已抓取'],
    advice: ['Its text has been read and stored.', '正文已提取并保存。'],
  },
  queued: {
    tone: 'accent',
    name: ['Waiting', '等待抓取'],
    advice: ['It will be fetched in its turn.', '轮到它时就会抓取。'],
  },
  paused: {
    tone: 'warn',
    name: ['Paused', '已暂停'],
    advice: ['Resume its site to have it fetched.', '恢复所属站点后即可抓取。'],
  },
  imported: {
    tone: 'good',
    name: ['Imported', '已导入'],
    advice: ['It was imported, so it is never crawled.', '此页面来自导入，不会被抓取。'],
  },
  undiscovered: {
    tone: 'warn',
    name: ['Not discovered', '尚未发现'],
    advice: [
      'Nothing that was crawled links to it. Fetch it now, or list it in the sitemap.',
      '已抓取的页面都没有链接到它。可以立即抓取，或把它加入站点地图。',
    ],
  },
  'out-of-scope': {
    tone: 'warn',
    name: ['Out of scope', '不在范围内'],
    advice: [
      'No site covers it. Add it as a site, or widen the scope of one.',
      '没有站点覆盖它。请把它添加为站点，或扩大已有站点的范围。',
    ],
  },
  excluded: {
    tone: 'plain',
    name: ['Excluded', '被规则排除'],
    advice: ['Change the include or exclude patterns of its site.', '请修改所属站点的包含或排除规则。'],
  },
  'page-limit': {
    tone: 'warn',
    name: ['Page limit', '达到页数上限'],
    advice: ['Raise the page limit of its site.', '请调高所属站点的页数上限。'],
  },
  trap: {
    tone: 'plain',
    name: ['Crawler trap', '疑似爬虫陷阱'],
    advice: [
      'It looks like one of an endless set of addresses. If it is a real page, fetch it now.',
      '它像是无穷无尽的一组网址之一。如果确是正常页面，可以立即抓取。',
    ],
  },
  blocked: {
    tone: 'plain',
    name: ['Blocked', '已屏蔽'],
    advice: [
      'An admin blocked it. Unblock it to have it crawled again.',
      '管理员屏蔽了它。解除屏蔽后会重新抓取。',
    ],
  },
  robots: {
    tone: 'plain',
    name: ['Forbidden by robots.txt', 'robots.txt 禁止'],
    advice: ['Ask the site to allow Lanshan in its robots.txt.', '请站点在 robots.txt 中允许 Lanshan 抓取。'],
  },
  'robots-unavailable': {
    tone: 'bad',
    name: ['No answer for robots.txt', 'robots.txt 无法获取'],
    advice: [
      'Nothing is fetched until robots.txt answers, if only with a 404. Check that the site is up.',
      'robots.txt 有应答（404 也可以）之前不会抓取。请确认站点能够访问。',
    ],
  },
  noindex: {
    tone: 'plain',
    name: ['Marked noindex', '页面标记 noindex'],
    advice: [
      'The page asks not to be indexed. Remove its robots tag or X-Robots-Tag header.',
      '页面要求不被收录。请去掉它的 robots 标签或 X-Robots-Tag 响应头。',
    ],
  },
  redirect: {
    tone: 'plain',
    name: ['Redirect', '重定向'],
    advice: ['Look at the address that it leads to.', '请查看它跳转到的网址。'],
  },
  'too-many-redirects': {
    tone: 'bad',
    name: ['Redirect loop', '重定向过多'],
    advice: ['The site must mend its redirects.', '需要站点修正跳转设置。'],
  },
  canonical: {
    tone: 'plain',
    name: ['Not canonical', '非规范网址'],
    advice: ['The page that it names as canonical is indexed in its place.', '已改为收录它指定的规范网址。'],
  },
  duplicate: {
    tone: 'plain',
    name: ['Duplicate', '内容重复'],
    advice: ['A page with the same content is indexed in its place.', '已收录内容相同的另一个页面。'],
  },
  'not-found': {
    tone: 'bad',
    name: ['Not found', '页面不存在'],
    advice: ['Mend or remove the links that lead to it.', '请修正或删除指向它的链接。'],
  },
  'soft-404': {
    tone: 'bad',
    name: ['Soft 404', '软 404'],
    advice: [
      'It reads as an error page, though the server answers 200. Mend the links that lead to it.',
      '服务器返回 200，内容却是错误页。请修正指向它的链接。',
    ],
  },
  forbidden: {
    tone: 'bad',
    name: ['Access refused', '拒绝访问'],
    advice: [
      'Ask the site to let the crawler in, or give the site’s credentials in its settings.',
      '请站点放行爬虫，或在站点设置中填写访问凭据。',
    ],
  },
  'client-error': {
    tone: 'bad',
    name: ['Request rejected', '请求被拒绝'],
    advice: ['Check that the address opens in a browser.', '请确认此网址能在浏览器中打开。'],
  },
  'server-error': {
    tone: 'bad',
    name: ['Server error', '服务器错误'],
    advice: [
      'It will be tried again. If this lasts, tell whoever runs the site.',
      '稍后会重试。如果持续出错，请联系站点管理员。',
    ],
  },
  'rate-limited': {
    tone: 'warn',
    name: ['Rate limited', '被限流'],
    advice: [
      'The crawler has slowed down. If this lasts, lengthen the site’s pause between requests.',
      '爬虫已自动放慢。如果持续出现，请加大该站点的请求间隔。',
    ],
  },
  timeout: {
    tone: 'bad',
    name: ['Timed out', '超时'],
    advice: [
      'It will be tried again. Check that the site answers from this server.',
      '稍后会重试。请确认本服务器能访问该站点。',
    ],
  },
  dns: {
    tone: 'bad',
    name: ['Unknown host', '域名无法解析'],
    advice: ['Check the spelling of the address, and this server’s DNS.', '请检查网址拼写和本服务器的 DNS。'],
  },
  connection: {
    tone: 'bad',
    name: ['No connection', '连接失败'],
    advice: [
      'Check that the site is up, and that no firewall or proxy is in the way.',
      '请确认站点在线，且没有被防火墙或代理拦截。',
    ],
  },
  tls: {
    tone: 'bad',
    name: ['Bad certificate', '证书无效'],
    advice: [
      'Renew the site’s certificate, or name your own authority in NODE_EXTRA_CA_CERTS.',
      '请更新站点证书，或用 NODE_EXTRA_CA_CERTS 指定自有的根证书。',
    ],
  },
  'private-address': {
    tone: 'warn',
    name: ['Private address', '内网地址'],
    advice: [
      'A host on a private network is crawled only if you add it as a site.',
      '内网主机只有添加为站点后才会抓取。',
    ],
  },
  'too-large': {
    tone: 'warn',
    name: ['Too large', '文件过大'],
    advice: ['It is over the size limit. Publish it in smaller parts.', '超过了大小上限。可以拆分后再发布。'],
  },
  unsupported: {
    tone: 'plain',
    name: ['Unsupported type', '不支持的格式'],
    advice: ['Only pages, documents and plain text are indexed.', '只收录网页、文档和纯文本。'],
  },
  encrypted: {
    tone: 'warn',
    name: ['Encrypted', '文件已加密'],
    advice: ['Publish a copy without a password.', '请发布不带密码的版本。'],
  },
  scanned: {
    tone: 'warn',
    name: ['Scanned', '扫描件'],
    advice: [
      'It holds only pictures. Publish a copy with a text layer.',
      '文件只有图片。请发布带文字层的版本。',
    ],
  },
  unread: {
    tone: 'bad',
    name: ['Reading failed', '解析失败'],
    advice: [
      'It will be tried again. If this lasts, the server’s log has the cause.',
      '稍后会重试。如果持续失败，原因见服务器日志。',
    ],
  },
  broken: {
    tone: 'bad',
    name: ['Unreadable', '文件损坏'],
    advice: ['The file is damaged. Publish it again.', '文件已损坏，请重新发布。'],
  },
  empty: {
    tone: 'plain',
    name: ['No text', '没有文字'],
    advice: ['There is nothing in it to search for.', '其中没有可供搜索的内容。'],
  },
  'needs-browser': {
    tone: 'warn',
    name: ['Needs a browser', '需要浏览器渲染'],
    advice: [
      'It is empty without JavaScript. Install Chromium on the server, then recrawl.',
      '不运行 JavaScript 时页面为空。请在服务器上安装 Chromium 后重新抓取。',
    ],
  },
}

export function ReasonBadge({ reason }: { reason: Reason }): ReactNode {
  const t = useTranslate()
  return <Badge tone={REASONS[reason].tone}>{t(...REASONS[reason].name)}</Badge>
}
