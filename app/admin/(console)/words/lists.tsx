import type { ReactNode } from 'react'
import type { StopWord, SynonymGroup, UserWord } from '../../../../lib/words/entries.ts'
import { Input } from '../../kit/fields.tsx'
import { COMMAS } from '../../kit/form.tsx'
import { useTranslate } from '../../kit/language.tsx'
import { Badges } from '../../kit/status.tsx'
import { WordList } from './word-list.tsx'

export function Dictionary(): ReactNode {
  const t = useTranslate()
  return (
    <WordList<UserWord>
      path="/words"
      hint={t(
        'Words that a query keeps whole, such as names and the terms of your field.',
        '查询时不会被拆开的词，如人名、机构名和专业术语。',
      )}
      file={{
        format: t(
          'jieba’s format: a word a line, perhaps with its frequency and tag.',
          'jieba 词典格式：每行一个词，可以附带词频和词性。',
        ),
        example: '云计算 5 n\n阑珊搜索',
      }}
      entry={(values, old) => ({
        word: values.text('word'),
        frequency: old?.frequency,
        tag: values.text('tag').trim() || undefined,
      })}
      columns={[
        [t('Word', '词语'), ({ word }) => word],
        [t('Part of speech', '词性'), ({ tag }) => tag ?? '–', 'short'],
        [t('Frequency', '词频'), ({ frequency }) => frequency ?? '–', 'number'],
      ]}
    >
      {(old) => (
        <>
          <Input name="word" label={t('Word', '词语')} defaultValue={old?.word} required />
          <Input
            name="tag"
            label={t('Part of speech (optional)', '词性（可选）')}
            placeholder="n"
            defaultValue={old?.tag ?? ''}
          />
        </>
      )}
    </WordList>
  )
}

export function StopWords(): ReactNode {
  const t = useTranslate()
  return (
    <WordList<StopWord>
      path="/stop-words"
      hint={t(
        'Words that a query ignores, beside built-in ones such as “the” and 的.',
        '查询时忽略的词。“的”“the”等常见停用词已经内置。',
      )}
      file={{ format: t('A word a line.', '每行一个词。'), example: '请问\nplease' }}
      entry={(values) => ({ word: values.text('word') })}
      columns={[[t('Word', '词语'), ({ word }) => word]]}
    >
      {(old) => <Input name="word" label={t('Word', '词语')} defaultValue={old?.word} required />}
    </WordList>
  )
}

export function Synonyms(): ReactNode {
  const t = useTranslate()
  const eachOther = <span className="text-muted">{t('each other', '互为同义词')}</span>
  return (
    <WordList<SynonymGroup>
      path="/synonyms"
      hint={t(
        'A search for one word finds the others too, below the word that was typed.',
        '搜索其中一个词也能找到其他词，排在原词的结果之后。',
      )}
      file={{
        format: t(
          'Solr’s format: a group a line. “a => b” works one way only.',
          'Solr 同义词格式：每行一组，“甲 => 乙”表示单向。',
        ),
        example: '电脑, 计算机, computer\n北大 => 北京大学',
      }}
      entry={(values) => ({
        words: values.list('words', COMMAS),
        replacements: values.list('replacements', COMMAS),
      })}
      columns={[
        [t('Words', '词语'), ({ words }) => <Badges words={words} />],
        [
          t('Also find', '同时查找'),
          ({ replacements }) => (replacements.length > 0 ? <Badges words={replacements} /> : eachOther),
        ],
      ]}
    >
      {(old) => (
        <>
          <Input
            name="words"
            defaultValue={old?.words.join(', ')}
            label={t('Words, separated by commas', '同义词（用逗号分隔）')}
            placeholder="电脑, 计算机"
            required
          />
          <Input
            name="replacements"
            label={t('One way only, to these (optional)', '单向指向（可选）')}
            defaultValue={old?.replacements.join(', ')}
          />
        </>
      )}
    </WordList>
  )
}
