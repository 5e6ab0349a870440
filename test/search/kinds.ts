// Further inputs of each kind in cases.json, in its form but with a text for a page. They are model-labelled.
import type { Pages } from './rig.ts'

export interface Case {
  name: string
  docs: Pages
  query: string
  /** Exactly these are full matches. */
  full?: string[]
  partial?: string[]
  first?: string
  absent?: string[]
  /** A page's highlights cover this text and stop at its edges. */
  highlight?: Record<string, string>
}

const OTHER = '今天天气很好。'

/** The query finds the text, where `highlight` is marked, and does not list the other. */
function finds(name: string, query: string, text: string, highlight = query, other = OTHER): Case {
  return { name, query, docs: { a: text, b: other }, full: ['a'], absent: ['b'], highlight: { a: highlight } }
}

/** Only the first text is a full match. */
function tellsApart(name: string, query: string, a: string, b: string): Case {
  return { name, query, docs: { a, b }, full: ['a'], first: 'a' }
}

const ranks = (name: string, query: string, a: Pages[string], b: Pages[string]): Case => ({
  name,
  query,
  docs: { b, a },
  first: 'a',
})

const accident = (query: string, other: string): Case =>
  finds('a shared character is no match', query, `这里说的是${query}。`, query, other)

const related = (query: string, text: string): Case => ({
  name: 'a character that carries the meaning is a partial match',
  query,
  docs: { a: text, b: OTHER },
  full: [],
  partial: ['a'],
  absent: ['b'],
})

const pinyin = (query: string, word: string): Case =>
  finds('pinyin', query, `${word}是这一页的话题。`, word, '北京是首都。')

export const KINDS: Case[] = [
  finds('a word inside a name', '人民', '中华人民共和国成立了。'),
  finds('a string across words', '和国成', '中华人民共和国成立了。'),
  finds('a string of stop words', '的是', '他说的是真话。'),
  finds('one character inside a word', '蓄', '请到邮政储蓄银行办理。'),
  finds('a character beyond the basic plane', '𠮷野家', '午饭在𠮷野家吃。'),
  finds('an unknown name', '咕噜喵', '咕噜喵工作室发布新作。'),
  finds('kana', 'ラーメン', '東京のラーメン屋です。'),
  tellsApart('words typed without a space', '华为手机壳', '华为 新款 手机壳', '华为发布了新的路由器。'),
  finds('an exclusion inside a name', '银行 -储蓄', '招商银行', '银行', '邮政储蓄银行'),
  finds('a full-width exclusion', '银行 －储蓄', '招商银行', '银行', '邮政储蓄银行'),
  finds('an excluded quotation', 'box -"search box"', 'A box to search.', 'box', 'The search box.'),

  finds('traditional for simplified', '頭髮', '她的头发很长。', '头发'),
  finds('simplified for traditional', '后台', '請登入後臺管理。', '後臺'),
  finds('a traditional character that stays', '乾隆', '乾隆年间的瓷器。'),
  finds('a Hong Kong form', '卫生', '衞生署發出通告。', '衞生'),
  finds('a Hong Kong form', '化粧', '她在化妆。', '化妆'),
  finds('a character simplified only in some words', '了解', '我們很瞭解他。', '瞭解'),
  finds('a character simplified only in some words', '回覆', '请尽快回复。', '回复'),
  finds('a character simplified only in some words', '项链', '一條金項鍊。', '項鍊'),
  finds('a character simplified only in some words', '随着', '隨著時間過去。', '隨著'),
  finds('a character simplified only in some words', '計畫', '明年的计划。', '计划'),
  finds('a compatibility ideograph', '金融', '\uf90a融市场', '\uf90a融'),
  finds('Kangxi radicals', '一个人', '只有⼀个⼈来了。', '⼀个⼈'),
  finds('radical forms', '长城', '登上⻓城。', '⻓城'),
  finds('a ligature', 'file', 'Open the ﬁle first.', 'ﬁle'),
  finds('accents', 'cafe', 'Meet at the Café.', 'Café'),
  finds('full-width digits', '2024', '２０２４年报告', '２０２４'),
  finds('a full-width language name', 'Ｃ＋＋', '学习 C++ 模板', 'C++', '学习 C 指针'),

  accident('本田', '本次会议在本地举行。'),
  accident('马云', '我们马上骑着一匹马出发。'),
  accident('北京', '南京的夏天很热。'),
  accident('苹果', '如果下雨，结果就不同了。'),
  accident('大学', '大家都来了。'),
  accident('华为', '中华文化源远流长。'),
  accident('手机', '这是一个机会。'),
  accident('和服', '和平来之不易。'),
  accident('书房', '服务器放在机房里。'),
  accident('火车', '这辆汽车很新。'),
  accident('手机', '飞机起飞了。'),
  accident('手机', '请举起手。'),
  accident('酒店', '书店开门了。'),
  accident('马路', '一匹马跑了。'),
  accident('小说', '他说今天不来。'),
  accident('银行', '这样也行。'),
  accident('中国', '其中美国最多。'),
  accident('机场', '手机市场很大。'),
  accident('牛奶', '奶牛在吃草。'),
  accident('蜜蜂', '蜂蜜很甜。'),
  finds('a shared character is no match', '人与沙漠', '人与沙漠', '人与沙漠', '卡通人物'),
  related('小狗', '院子里有一只狗。'),
  related('小狗', '他牵着猎狗。'),
  related('鞋子', '一双白色的运动鞋。'),
  related('跳舞', '她随着音乐跳。'),
  related('白猫', '一只白色的猫咪在睡觉。'),
  finds('homophones', '权利', '公民的权利。', '权利', '全力以赴。'),
  ranks('a word above an accident', '和服', '展出了一件漂亮的日本和服。', '产品和服务。'),
  ranks('a word above an accident', '生命', '每个人都应当珍惜宝贵的生命。', '学生命题。'),

  pinyin('chongqing', '重庆'),
  pinyin('xiamen', '厦门'),
  pinyin('yinyue', '音乐'),
  pinyin('kuaiji', '会计'),
  pinyin('Chang Cheng', '长城'),
  finds('pinyin', 'lüyou', '去云南旅游。', '旅游', '配置路由，检查路由。'),
  finds('a homophone slip', '放火强', '如何配置防火墙', '防火墙'),
  finds('a misspelling', 'firewal', 'Set up the firewall.', 'firewall'),

  tellsApart('signs of a name', 'F#', 'F# 是函数式语言。', 'F 是一个字母。'),
  tellsApart('signs of a name', 'c', '这本书讲 C 的指针。', '这本书讲 C++ 和 C#。'),
  finds('signs glued to Chinese', 'c++', '精通C++编程', 'C++', '精通C编程'),
  finds('a name with a dot', '.net', 'Built on ASP.NET Core.', '.NET', 'A fishing net.'),
  finds('a model number', 'rtx4090', '显卡RTX4090到货', 'RTX4090', '显卡GTX1060到货'),
  finds('a model number written apart', 'rtx4090', '显卡 RTX 4090 到货', 'RTX 4090'),
  finds('a letter glued to Chinese', 'U盘', '把u盘插上。', 'u盘'),
  finds('a model number written apart', 'iphone15pro', 'iPhone 15 Pro 发布', 'iPhone 15 Pro'),
  finds('a letter and a character are one word', 'A股', '今天A股大涨。', 'A股', 'B股和 a 类股票。'),
  finds('a letter and a character are one word', 'U盘', '插上 U 盘。', 'U 盘', '按键盘上的 U 键。'),
  tellsApart('a letter glued to Chinese is no stop word', '维生素A', '补充维生素A。', '补充维生素C。'),
  finds('a character glued to a number is no match alone', '第3章', '见第3章。', '第3章', '第一次见面。'),
  finds('a version', '3.11', 'Python 3.11 is out.', '3.11', 'Only 4 of 12 came.'),
  finds('an identifier', 'pg_dump', 'Run pg_dump daily.', 'pg_dump'),
  tellsApart('a hyphen', 'e-mail', 'Send an e-mail.', 'Send the mail.'),
  finds('a stem', 'running', 'She runs daily.', 'runs', 'A rung of the ladder.'),
  finds('a word is not a prefix', 'cat', 'Two cats sleep.', 'cats', 'The catalog of categories.'),

  finds('highlights after rare characters', '面粉', `${'𠀀'.repeat(150)}，再放入面粉。`),
  finds('highlights after expanding characters', 'flour', 'İİ ﬃ ㍿ ß ㎏ then flour.'),
  finds('highlights deep in a page', '爬山', `${'这里没有什么。'.repeat(3000)}周末去爬山。`),

  ranks(
    'an exact title',
    '安装指南',
    { title: '安装指南', text: '请先阅读。' },
    { title: '安装指南的安装指南', text: '安装指南，安装指南，安装指南。' },
  ),
  ranks(
    'a title of stop words',
    'The Who',
    { title: 'The Who' },
    { title: 'Who?', text: 'The one who, who.' },
  ),
  finds(
    'a phrase of stop words',
    '"it is what it is"',
    'Well, it is what it is.',
    'it is what it is',
    'What is it?',
  ),
  finds('curly quotes', '“北京大学”', '他在北京大学读书。', '北京大学', '北京的大学很多。'),
  finds(
    'a quotation keeps its forms',
    '"running shoes"',
    'New running shoes.',
    'running shoes',
    'Run, shoe!',
  ),
  { ...related('《红楼梦》的作者是谁', '曹雪芹写了红楼梦。'), name: 'a quotation alone is a partial match' },
  finds('an unclosed bracket', '(北京大学', '北京大学图书馆。', '北京大学'),
  finds('an unclosed book title', '《红楼梦', '他在读红楼梦。', '红楼梦'),
  tellsApart('AND is a space', '北京 AND 上海', '从北京到上海。', '北京很大。'),
  finds('a filter glued to Chinese', '招生inurl:/a', '招生简章', '招生', '招生计划'),
  finds('no host after the space', 'site: closed', 'The site is closed.', 'closed'),
  finds('a stray bar', '红楼梦 |', '他在读红楼梦。', '红楼梦'),
  finds('an unknown field', 'error:timeout', 'It says error: timeout.', 'timeout'),
]
