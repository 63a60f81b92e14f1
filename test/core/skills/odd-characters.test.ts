import { expect, test } from 'vitest';
import { briefNeeds, parse, skillText } from '../../support/skills.ts';

const PLAIN = skillText('requires:\n  bins: [jq]');

test.each([
  ['no-break indentation', skillText('requires:\n\u00a0\u00a0bins: [jq]'), 5, 'a no-break space (U+00A0)'],
  ['full-width indentation', skillText('requires:\n\u3000bins: [jq]'), 5, 'a full-width space (U+3000)'],
  ['mixed indentation', skillText('requires:\n \u2003bins:\n    - jq'), 5, 'an unusual space (U+2003)'],
  ['a list', skillText('bins:\n  -\u00a0jq'), 5, 'U+00A0'],
  ['a colon', skillText('requires:\n  bins:\u00a0[jq]'), 5, 'U+00A0'],
  ['braces', skillText('metadata: {openclaw: {\u00a0requires: {bins: [jq]}}}'), 4, 'U+00A0'],
  ['a key', skillText('requi\u200bres: {bins: [jq]}'), 4, 'a zero-width character (U+200B)'],
  ["a terminal's colours", skillText('\x1b[32mbins\x1b[0m: [jq]'), 4, 'U+001B'],
  ['a name', skillText('bins: [jq\u200d]'), 4, 'U+200D'],
  ['a line below harmless prose', skillText('summary: a\u00a0b c\nrequires:\n\u00a0bins: [jq]'), 6, 'U+00A0'],
  ['the opening fence', `\u200b${PLAIN}`, 1, 'U+200B'],
  ['the end of that fence', PLAIN.replace('---', '---\u00a0'), 1, 'U+00A0'],
  ['a line above the fence', `\u2060\n${PLAIN}`, 1, 'U+2060'],
  ['the closing fence', PLAIN.replace('\n---', '\n\ufeff---'), 6, 'U+FEFF'],
  ['every space', PLAIN.replaceAll(' ', '\u00a0'), 2, 'U+00A0'],
])('an odd character in %s is named, and the rest is read as it looks', (_, text, line, character) => {
  const skill = parse(text);
  expect(skill).toMatchObject({
    readable: 'partly',
    problems: [{ line, message: expect.stringContaining(character) }],
  });
  expect(briefNeeds(skill)).toEqual(['command:jq']);
});

test('a manifest is read the same way', () => {
  const skill = parse('name: demo\ndependencies:\n\u00a0\u00a0- command: jq\n', 'manifest');
  expect([skill.readable, skill.problems[0]?.line, briefNeeds(skill)]).toEqual(['partly', 3, ['command:jq']]);
});

test.each([
  'summary: Attention\u00a0: vite',
  'summary: |\n  \u3000\u3000第一段\n  \u3000Note: 第二段',
  'metadata: {"openclaw": {"emoji": "👩\u200d💻"}}',
  'parameters:\n  - name: who\n    description: 名前\u3000を入力',
])('prose keeps them: %j', (yaml) => {
  expect(parse(skillText(yaml))).toMatchObject({ readable: 'yes', problems: [] });
});
