// Seeded documents and queries over a small, skewed vocabulary, so that lists come both dense and sparse.
const FREQUENT =
  'the search 的 大学 searching 北京 index searches 学 北京大学 run of 京 running ran 图书馆'.split(' ')
const ODD = 'c++ c# .net ddr5 ddr 5 apt-get Ｆｕｌｌ 圖書 café 𠀀𠀁 internationalisation x86 2024'.split(' ')
const RARE = Array.from({ length: 150 }, (_, n) =>
  n % 2
    ? `w${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`
    : String.fromCharCode(0x4e00 + n, 0x5e00 + n),
)
const WORDS = [...FREQUENT, ...ODD, ...RARE]
const HOSTS = ['pku.edu.cn', 'lib.pku.edu.cn', 'notpku.edu.cn', 'example.org']
const FOLDERS = ['docs', 'docs/guide', 'docsets', 'news']
const FILTERS =
  `site:pku.edu.cn site:lib.pku.edu.cn site:example.org/docs site:nowhere.test inurl:guide inurl:news/1
  filetype:pdf filetype:doc lang:zh lang:en category:招生 after:2024-01-20 before:2024-02`.split(/\s+/)

export class Draws {
  constructor(seed) {
    this.state = seed
  }

  /** From 0 up to 1. */
  next() {
    this.state = (this.state + 0x9e3779b9) | 0
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }

  below(limit) {
    return Math.floor(this.next() * limit)
  }

  pick(values) {
    return values[this.below(values.length)]
  }

  list(length, draw) {
    return Array.from({ length }, (_, index) => draw(index))
  }

  word() {
    return WORDS[Math.floor(WORDS.length * this.next() ** 4)]
  }

  text(mostWords) {
    return this.list(this.below(mostWords + 1), () => this.word() + this.pick([' ', ' ', '', '，'])).join('')
  }

  documents(count) {
    const maybe = (draw) => (this.below(4) === 0 ? draw() : undefined)
    return this.list(count, (index) => ({
      id: 2 ** 40 + 3 * index,
      url: `https://${this.pick(HOSTS)}/${this.pick(FOLDERS)}/${index}`,
      title: this.text(3),
      text: this.text(this.below(20) === 0 ? 150 : 12),
      keywords: maybe(() => this.list(2, () => this.word())),
      anchors: maybe(() => this.text(4)),
      aside: maybe(() => this.text(6)),
      comments: maybe(() => this.text(6)),
      date: this.pick([undefined, Date.UTC(2024, 0, 1 + this.below(60))]),
      type: maybe(() => this.pick(['pdf', 'docx'])),
      lang: this.pick([undefined, 'zh', 'zh-TW', 'en']),
      category: maybe(() => '招生'),
      linkScore: this.below(4) / 4,
    }))
  }

  query(depth = 0) {
    return this.list(1 + this.below(depth === 0 ? 4 : 2), () => this.clause(depth)).join(' ')
  }

  clause(depth) {
    const kinds = [
      () => this.word() + this.word(),
      () => `"${this.text(3)}"`,
      () => `-${this.pick([this.word(), `"${this.text(2)}"`, this.pick(FILTERS)])}`,
      () => `intitle:${this.word()}`,
      () => this.pick(FILTERS),
      () => `${this.word()} | ${this.clause(depth + 1)}`,
      () => `(${this.query(depth + 1)})`,
    ]
    return depth > 1 || this.below(5) < 3 ? this.word() : this.pick(kinds)()
  }
}
