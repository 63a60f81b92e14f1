import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { codeBlocks } from '../../../src/core/skills/code-blocks.ts';

import { makeHome } from '../../support/home.ts';
import { briefNeeds, parse, skillText } from '../../support/skills.ts';

test.each([
  ['description: Use when: asked', 'Use when: asked'],
  ['description: Use it\n  when: asked\n  twice', 'Use it when: asked twice'],
  ['description: `jq` for all', '`jq` for all'],
  ['description: "Fast" search', '"Fast" search'],
  ['description: **Bold** claim', '**Bold** claim'],
  ['description: [TODO: say what]', '[TODO: say what]'],
  ['description: Ends with:', 'Ends with:'],
  ['description: "A demo\nand more"', 'A demo and more'],
  ['description:tight', 'tight'],
  ['description：宽', '宽'],
  ['description: x\nargument-hint: [a] [b]', 'x'],
  ['description: x\ndescription: x', 'x'],
  ['description: x\ndescription: y', 'y'],
  ['Description: x', 'x'],
])('%j is forgiven', (yaml, description) => {
  const skill = parse(`---\nname: demo\n${yaml}\nrequires:\n  bins: [jq]\n---\n`);
  expect(skill).toMatchObject({ description, readable: 'yes' });
  expect(briefNeeds(skill)).toEqual(['command:jq']);
});

test('a colon in a nested value is forgiven', () => {
  const { needs } = parse(
    skillText('dependencies:\n  - command: jq\n    verification: echo a: b\n    required: false'),
  );
  expect(needs).toMatchObject([{ name: 'jq', required: false, verification: { command: 'echo a: b' } }]);
});

test.each([
  ['Title\n---\n---\nname: x\nbins: [jq]\n---\nBody', 7],
  ['<!-- from somewhere -->\n---\nname: x\nbins: [jq]\n---\nBody', 6],
  ['```markdown\n---\nname: x\nbins: [jq]\n---\nBody\n```', 6],
  ['name: x\nbins: [jq]\n---\nBody', 4],
  ['---yaml\nname: x\nbins: [jq]\n...\nBody', 5],
  ['  ---\n  name: x\n  bins: [jq]\n  ---\nBody', 5],
])('the front matter of %j is found', (text, bodyLine) => {
  expect(parse(text)).toMatchObject({ name: 'x', needs: [{ name: 'jq' }], markdown: { bodyLine } });
});

test.each([
  '# Demo\n\nDoes things.\n\n---\n\nNote: a rule is no fence\n\n---\n',
  '# Demo\n\nDoes things.\n\n```yaml\n---\nname: sample\n---\n```\n',
])('%j has no front matter, and stays usable', (text) => {
  expect(parse(text)).toMatchObject({
    name: 'demo',
    description: 'Does things.',
    readable: 'yes',
    markdown: { bodyLine: 1 },
  });
});

const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join(
  '\n',
);

test.each<[string, string | Uint8Array, number, string]>([
  ['an empty file', '\n', 1, 'empty'],
  ['a binary file', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1]), 1, 'not text'],
  ['no closing fence', '---\nname: x\n\n# Title\n', 1, 'never closed'],
  ['an open bracket', skillText('metadata: {"openclaw": {"os": []}\nversion: 1'), 4, 'not closed'],
  ['an open quotation', '---\nname: x\ndescription: "cut short\nversion: 1\n---\n', 3, 'not closed'],
  ['an open list', '---\nname: [x\ndescription: y\n---\n', 2, 'not closed'],
  ['a stray indent', skillText('requires:\n    bins: [a]\n  env: [B]'), 6, 'cannot be read'],
  [
    'a declaration indented under the description',
    skillText('  requires:\n    bins: [jq]'),
    3,
    'cannot be read',
  ],
  ['two values for a key', skillText('os: linux\nos: darwin'), 5, 'written twice'],
  ['two spellings of a key', skillText('os: linux\nOS: darwin'), 5, 'also written'],
  ['a merge conflict', skillText('<<<<<<< ours\na: 1\n=======\n>>>>>>> theirs'), 4, 'merge conflict'],
  ['a list', '---\n- a\n---\n', 2, 'Expected `key: value`'],
  ['a name that is a list', '---\nname: [a, b]\n---\n', 2, 'expected text'],
  ['YAML in a code block', '```yaml\nname: x\n```\n', 1, 'in a code block'],
  ['TOML', '+++\nname = "x"\n+++\n', 1, 'must be YAML'],
  ['deep nesting', skillText(`a: ${'['.repeat(70)}${']'.repeat(70)}`), 4, 'more than 64 deep'],
  [
    'nesting past the stack',
    skillText(`a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`),
    4,
    'more than 64 deep',
  ],
  ['an alias bomb', skillText(`a0: &a0 x\n${bomb}`), 8, 'aliases expand'],
  ['an alias of itself', skillText('a: &a [*a]'), 4, 'more than 64 deep'],
  ['a huge front matter', skillText(`a: ${'x'.repeat(140_000)}`), 2, 'longer than the limit'],
])('%s is invalid', (_, content, line, cause) => {
  expect(parse(content)).toMatchObject({
    name: 'demo',
    readable: 'no',
    problems: [
      { severity: 'error', file: '/skills/demo/SKILL.md', line, message: expect.stringContaining(cause) },
    ],
  });
});

test('front matter is never evaluated', () => {
  const marker = `${makeHome().dir}/ran`;
  const code = `require('fs').writeFileSync(${JSON.stringify(marker)}, '')`;
  for (const fence of ['---js', '--- javascript', '\n---js', '---coffee']) {
    expect(parse(`${fence}\n{ name: ${code} }\n---\n`).readable).toBe('no');
  }
  parse(skillText(`a: !!js/function "function () { ${code} }"\n__proto__: {polluted: true}`));
  expect([existsSync(marker), 'polluted' in {}]).toEqual([false, false]);
});

const hex = (bytes: string) => Buffer.from(bytes, 'hex');
const around = (before: string, bytes: string, after: string) =>
  Buffer.concat([Buffer.from(before), hex(bytes), Buffer.from(after)]);
const described = (bytes: string) => around('---\nname: x\ndescription: ', bytes, '\nbins: [jq]\n---\n');

test.each<[string, Buffer, string, number]>([
  ['random bytes', createHash('shake256', { outputLength: 4096 }).update('seed').digest(), 'no', 1],
  ['GBK', described('cbd1cbf7b1cabcc7'), 'no', 3],
  ['Shift-JIS', described('8381838282f08c9f8df5'), 'no', 3],
  ['UTF-16 with no mark', Buffer.from(skillText(), 'utf16le'), 'no', 1],
  ['one Latin-1 letter', described('636166e9'), 'partly', 3],
  ['GBK in the body alone', around(skillText('bins: [jq]'), 'cbd1cbf7b1cabcc7', '\n'), 'partly', 6],
])('a file with %s must be saved as UTF-8', (_, bytes, readable, line) => {
  const skill = parse(bytes);
  expect(skill).toMatchObject({
    readable,
    problems: [{ line, message: expect.stringContaining('Save it as UTF-8') }],
  });
  expect(briefNeeds(skill)).toEqual(readable === 'no' ? [] : ['command:jq']);
});

test('code blocks, in lists and inside longer fences', () => {
  expect(
    codeBlocks('# One\n1. Do:\n   ```Bash\n   # not a heading\n   ```\n````md\n```\nx\n```\n````\n'),
  ).toMatchObject([
    { language: 'bash', text: '# not a heading', line: 4, heading: 'One' },
    { language: 'md', text: '```\nx\n```', line: 7, heading: 'One' },
  ]);
});
