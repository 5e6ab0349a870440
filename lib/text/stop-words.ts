const ENGLISH = `a about an and any are as at be been being but by can could did do does for from had has have how i
  if in into is it its me my no not of on or our s should so such than that the their them then there these they this
  those to was we were what when where which who whom why will with would you your`

const CHINESE = `的 地 得 了 着 过 是 在 和 与 或 及 之 也 就 都 而 把 被 这 那 我 你 他 她 它 吗 呢 吧 啊 呀 么 有 会 能 要 对 为
  于 从 个 些 哪 谁 啥 几 何 我们 你们 他们 这个 那个 这些 那些 一个 以及 或者 什么 怎么 怎样 怎么样 怎么办 如何 为什么 为何
  哪个 哪些 哪里 哪儿 哪一 哪位 哪种 哪一个 哪一种 多少 是否 是不是 有没有 可以 请问 一下 关于 甚么 啥时 咋 咋样
  何时 何处 何地 何人 何种 何年 何以 有何 哪年 哪一年 哪天 哪家 哪条 哪部 哪边 多久 几个 由 所 其 将 以 又 却`

/** Words that a query can do without, folded. They are indexed like any other, so a phrase still finds them. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/))
