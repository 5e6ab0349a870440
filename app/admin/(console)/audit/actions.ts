import { API } from '../../kit/api.ts'
import type { Phrase } from '../../kit/language.tsx'

const RESOURCES: Record<string, Phrase | undefined> = {
  admins: ['an admin', '管理员'],
  'blocked-terms': ['a blocked term', '屏蔽词'],
  categories: ['a category', '分类'],
  documents: ['a document', '文档'],
  promotions: ['a promotion', '推广'],
  seeds: ['a site', '站点'],
  settings: ['the settings', '设置'],
  'stop-words': ['a stop word', '停用词'],
  synonyms: ['synonyms', '同义词'],
  tokens: ['a token', '令牌'],
  words: ['a word', '词语'],
}

const VERBS: Record<string, Phrase> = {
  POST: ['Added', '添加'],
  PUT: ['Changed', '修改'],
  PATCH: ['Changed', '修改'],
  DELETE: ['Removed', '删除'],
}

/** The calls that do something other than add, change or remove a row. */
const OTHERS: Record<string, Phrase | undefined> = {
  'POST admins/links': ['Made a password link', '生成密码链接'],
  'POST blocks': ['Blocked a page', '屏蔽页面'],
  'DELETE blocks': ['Unblocked a page', '解除屏蔽'],
  'POST categories/classify': ['Had pages classified', '开始分类'],
  'POST check': ['Checked the index', '校验索引'],
  'POST documents': ['Imported documents', '导入文档'],
  'POST inspect/fetch': ['Had a page fetched', '立即抓取页面'],
  'POST links/analyze': ['Had links analysed', '开始链接分析'],
  'POST new-words/accept': ['Accepted a new word', '收录新词'],
  'POST new-words/discover': ['Looked for new words', '开始发现新词'],
  'POST new-words/reject': ['Rejected a new word', '忽略新词'],
  'POST reindex': ['Rebuilt the index', '重建索引'],
  'POST seeds/import': ['Imported sites', '导入站点'],
  'POST seeds/recrawl': ['Recrawled a site', '重新抓取站点'],
  'POST session': ['Logged in', '登录'],
  'DELETE session': ['Logged out', '退出登录'],
  'POST session/setup': ['Set their password', '设置密码'],
  'POST stop-words/import': ['Imported stop words', '导入停用词'],
  'POST synonyms/import': ['Imported synonyms', '导入同义词'],
  'POST words/import': ['Imported words', '导入词语'],
}

/** Says in words what a call did. One that has no words here is shown as it was made. */
export function describeCall(method: string, path: string): Phrase {
  const route = path.slice(API.length + 1).replace(/\/[\da-f-]+(?=\/|$)/, '')
  const [call, verb, resource] = [`${method} ${route}`, VERBS[method], RESOURCES[route]]
  return OTHERS[call] ?? (resource ? [`${verb[0]} ${resource[0]}`, verb[1] + resource[1]] : [call, call])
}
