import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import { en } from '../../../src/core/messages/en.ts';
import { LANGUAGE_IDS, LANGUAGES, loadSpeaker } from '../../../src/core/messages/languages.ts';
import { allOf, commaList, msg, oneOf, sentences } from '../../../src/core/messages/message.ts';
import { english } from '../../../src/core/messages/speaker.ts';

function valuesIn(message: string) {
  const ast = new IntlMessageFormat(message, 'en', undefined, { ignoreTag: true }).getAst();
  const names = (nodes): string[] =>
    nodes.flatMap(({ type, value, options = {} }) => [
      ...(type === 0 || value === undefined ? [] : [value]),
      ...Object.values(options).flatMap((option) => names(option.value)),
    ]);
  return [...new Set(names(ast))].sort();
}

test.for(LANGUAGE_IDS)('%s has each message, with the values that the English has', async (language) => {
  const { messages } = await LANGUAGES[language]();
  const shapeOf = (all: object) => Object.entries(all).map(([id, text]) => [id, valuesIn(text)]);
  expect(Object.fromEntries(shapeOf(messages))).toEqual(Object.fromEntries(shapeOf(en.messages)));
});

test('no English message loses a value to an apostrophe', () => {
  expect(Object.values(en.messages).filter((text) => /(?<!')'\{\w/.test(text))).toEqual([]);
});

test('plurals and lists follow the language', async () => {
  const names = ['a', 'b', 'c'];
  const counts = [1, 1200].map((count) => msg('common.skills', { count }));
  const texts = [...counts, allOf(names), oneOf(names), commaList(names), sentences('A.', undefined, 'B.')];
  expect(english(texts)).toEqual(['1 skill', '1,200 skills', 'a, b and c', 'a, b or c', 'a, b, c', 'A. B.']);
  expect((await loadSpeaker('zh-CN'))(texts.slice(1, 4))).toEqual(['1,200 个技能', 'a、b和c', 'a、b或c']);
});

test('a value stays text, and messages are found at any depth', () => {
  const detail = msg('common.labelled', { subject: "{x} <b>'", detail: msg('common.skills', { count: 2 }) });
  expect(english({ rows: [{ detail, count: 3 }] })).toEqual({
    rows: [{ detail: "{x} <b>': 2 skills", count: 3 }],
  });
});
