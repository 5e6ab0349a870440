import { standardDictionary } from './dictionary.ts'
import { STOP_WORDS } from './stop-words.ts'

// jieba's list calls 73,000 words people and 17,000 places, and its makers tagged many by their first character.

/** Surnames that seldom start an ordinary word. */
const SURNAMES =
  '王李张刘陈杨赵吴徐孙朱胡郭何罗郑梁谢宋唐韩冯邓曹彭曾肖萧董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭陆范汪廖贾韦邹孟熊秦邱尹薛闫阎侯陶贺郝龚邵覃戴莫孔汤傅鲁毛周'
/** These also start ordinary words, so they count only in a rare one: 马云 and 小明, but not 高峰. */
const NAME_STARTS = '马林黄高金方田于余许叶程任钟石夏付白江段雷龙史黎顾万钱严武向温康施文牛洪小阿老'
const RARE = 50
const DOUBLE_SURNAME = /^(欧阳|司马|诸葛|上官|司徒|皇甫|夏侯|尉迟|慕容|令狐|公孙|宇文|呼延|端木|闻人|长孙)$/

/** What the commonest wrong entries should say, and the companies that the list takes for something else. */
const CORRECTIONS = {
  n: `东西 平原 南北 英雄 朝廷 太阳 哥哥 海洋 湖泊 大桥 高原 江湖 山区 大街 城镇 城市 阿哥 庆典 深度 山脉 治安 古城 海峡 河口 冰川
    长度 山水 琉璃瓦 内河 阴阳 江山 高山 大海 山坡 河谷 福利 日志 青春 山河 莲蓬 桥头堡 河水 山洞 都城 海湾 上半场 广义 湖水 江水
    新城 海关 山峰 石桥 山寨 契约 二哥 白马 入口 古都 重镇 三角洲 山口 大山 城堡 深山 江河 伦理 泉水 大河 法典 池塘 天桥 海滨 海滩
    牡丹 西瓜 贵宾 嘉宾 汉堡 海港 山林 山川 北风 大门口 山羊 深海 远洋 台风 象牙 海岛 深渊 河畔 夕阳 港湾 新春 苏打 商城 巴士 吉他
    王国 大国 共和国 王朝 陆军 汉白玉 老太太 维生素 胡同 花岗岩 王爷 王公 贡献者 黄金周 立法权 古建筑 胡子 王府 青少年 皇太后 范畴
    小姑娘 孙子 杜鹃花 王子 王后 王妃 望远镜 季后赛 山珍海味 五星红旗 小学生 大将军 大元帅 毛巾 博士生 胡萝卜 金字塔 杨柳 杜鹃
    幼儿园 红宝石 孔雀 老先生 王宫 小提琴 清真寺 巧克力 子弟兵 许可证 安全性 卢布 铁路桥 胡椒 世锦赛 天文台 显微镜 吉普车 家里人
    金刚石 熊猫 农家乐 全家福 二人 大王 豪杰 保姆 科普 默契 玛瑙 纳米 恩人 彼岸 吉祥物 蒙古人 德国人 荷兰人 阿拉伯人`,
  v: '普及 新建 中断 关联 长大 上山 下山 上台 加盟 登山 密封 上门 赞美 上路 入门 上岗 云集 谢谢 周转 陈述 陈列 杜绝 胡说 胡闹 张开 张贴 张嘴 张口 张罗 陶醉 令人 登基 崇拜 多谢 崇尚 多达 勒索',
  a: '美丽 新鲜 古典 神圣 安宁 喜庆 兴旺 吉利 周密 陈旧 崇高 威武 新奇 宜人',
  d: '莫非 立马 徐徐',
  ns: `伊拉克 莫斯科 紫禁城 阿根廷 阿富汗 乌克兰 秦岭 爱尔兰 南斯拉夫 慕尼黑 石家庄 威尼斯 巴格达 哈萨克斯坦 尼泊尔 夏威夷 斯里兰卡
    布拉格 张家口 黎巴嫩 钱塘江 卢森堡 拉萨 塞尔维亚 阿拉斯加 黄鹤楼 少林寺`,
  nr: '莎士比亚 苏格拉底 鲁迅',
  nt: `阿里巴巴 腾讯 百度 华为 京东 美团 网易 新浪 搜狐 中兴 海尔 比亚迪 微软 谷歌 英特尔 英伟达 亚马逊 甲骨文公司 西门子 戴尔
    摩托罗拉 诺基亚 索尼 丰田 本田 特斯拉 苏宁 欧盟 北约 北大 清华`,
}
const CORRECTED = new Map(
  Object.entries(CORRECTIONS).flatMap(([tag, words]) => words.split(/\s+/).map((word) => [word, tag])),
)

/** A word's tag, unless that calls it a name without good reason. */
export function checkedTag(word: string, tag: string): string {
  const corrected = CORRECTED.get(word)
  if (corrected) return corrected
  if (!/^n[rs]/.test(tag)) return tag
  if (!standardDictionary().has(word) && [...word].some((character) => STOP_WORDS.has(character))) return 'n'
  const startsName =
    SURNAMES.includes(word[0]) || (NAME_STARTS.includes(word[0]) && word.length < 4 && isRare(word))
  return tag === 'nr' && !startsName && isOrdinary(word) ? 'n' : tag
}

const isRare = (word: string): boolean => standardDictionary().frequency(word) < RARE

/** Such as 索引, 文明 and 严格把关. */
function isOrdinary(word: string): boolean {
  const isCommon = (half: string): boolean => standardDictionary().frequency(half) > 100
  return word.length <= 2 || (word.length === 4 && isCommon(word.slice(0, 2)) && isCommon(word.slice(2)))
}

/** Whether these neighbours are a surname and a given name that the cut left apart: 欧阳 娜娜, 孙 叔平. */
export function isFullName(surname: string, given: string, givenTag: string): boolean {
  if (given.length > 2 || STOP_WORDS.has(given) || !/^\p{sc=Han}/u.test(given)) return false
  if (DOUBLE_SURNAME.test(surname)) return /^n/.test(givenTag) || given.length === 1
  const isUnusual = given.length === 2 && isRare(given)
  return surname.length === 1 && SURNAMES.includes(surname) && (isUnusual || /^nr/.test(givenTag))
}
