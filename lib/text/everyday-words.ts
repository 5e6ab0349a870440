import { STOP_WORDS } from './stop-words.ts'

const ENGLISH = `able above according across actually add added after again against ago all allow allowed allows almost
  along already also although always am among another anyone anything appear appears aren around ask asked available
  away back based became because become becomes before begin behind below best better between big both call called
  came cannot case cases certain change changed changes com come comes contain containing contains copyright
  corresponding couldn current currently day days default described description details didn different doesn doing don
  done down due during each early either else end enough especially etc even ever every everything example examples
  except far few find first five follow following follows found four full further general generally get gets getting
  give given gives go goes going good got great he help her here high him his home however html http https important
  include included includes including indeed instead isn itself just keep kind know known large last later least less
  let like likely little ll long look lot made main make makes making many may maybe mean means might more most much
  must name named near necessary need needed needs never new next non none nor normally note nothing now number
  obtained off often old once one ones only org other others otherwise out over own page pages part particular per
  perhaps please possible present presented prev previous probably provide provided provides put quite rather re
  really related require required requires result results return returned returns right said same say says second
  section see seem seems seen set sets several shall she show showed shown shows similar simple simply since small some
  something sometimes specific specified specifies specify start still sure take taken takes tell themselves therefore
  thing things think though three through thus time times today together too took toward try two under unless until up
  upon us use used useful uses using usually value values various ve very via want wasn way ways well went whether
  while whole whose within without won work works www year years yes yet`

/** Nouns and verbs that are rare in jieba's corpus of news and fiction, or common everywhere, yet name no topic. */
const CHINESE = `使用 进行 需要 通过 应当 可能 没有 包括 提供 表示 具有 出现 成为 开始 认为 知道 看到 情况 问题 方面 时候 东西
  方式 内容 部分 相关 有关 以下 如下 例如 本文 点击 单击 示例 指定 用于 位于 属于 作为 按照 根据 应该 能够 想要 找到 得到 输入 选择`

/** Folded words that never serve as keywords. Unlike stop words, they still count in a query. */
export const EVERYDAY_WORDS: ReadonlySet<string> = new Set([
  ...STOP_WORDS,
  ...`${ENGLISH} ${CHINESE}`.split(/\s+/),
])
