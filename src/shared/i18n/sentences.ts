import type { Language } from './language.ts';

/**
 * The checks write English, as the JSON and the CLI give it. The window finds each sentence's wording in its own
 * language here: `{a}` stands for a name or a path, `{n}` for a list of names, and `{A}` for a part that is
 * translated in its turn.
 */
export type Sentence = Record<Language, string>;

const FILES = import.meta.glob<string>('./sentences/*.txt', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** Each is three lines, with an empty line between one and the next. */
export const SENTENCES: readonly Sentence[] = Object.values(FILES)
  .flatMap((file) => file.trim().split(/(?:\r?\n){2}/))
  .map((entry) => {
    const [en = '', zhCN = '', ja = ''] = entry.split(/\r?\n/);
    return { en, 'zh-CN': zhCN, ja };
  });

/** What joins sentences, or names. */
export const JOINTS: readonly Sentence[] = [
  { en: '{A}.', 'zh-CN': '{A}。', ja: '{A}。' },
  { en: '{A}; {B}', 'zh-CN': '{A}；{B}', ja: '{A}。{B}' },
  { en: '{a}: {B}', 'zh-CN': '{a}：{B}', ja: '{a}：{B}' },
  { en: '{A}, and {B}', 'zh-CN': '{A}，并且{B}', ja: '{A}、{B}' },
];

/** Within a list of names, such as "Codex and Cursor". */
export const CONJUNCTIONS: readonly Sentence[] = [
  { en: ' and ', 'zh-CN': ' 和 ', ja: '、' },
  { en: ' or ', 'zh-CN': ' 或 ', ja: ' または ' },
];
