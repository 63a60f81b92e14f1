import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lintPaths } from '../../../src/core/lint/lint-path.ts';
import { mendText } from '../../../src/core/lint/mends.ts';
import { makeHome } from '../../support/home.ts';
import { skillText } from '../../support/skills.ts';

const mended = (text: string) => mendText(text, true, 'demo').text;
const head = (yaml: string) => `---\nname: demo\n${yaml}\n---\nBody: stays\n\tas it is\u00a0\n`;
const CLEAN = head('description: x');

test.each([
  [head('description: Use when: asked'), head('description: "Use when: asked"')],
  [
    head('description: Use it\n  when: "asked"\n\nid: 007'),
    head('description: "Use it when: \\"asked\\""\n\nid: 007'),
  ],
  [head('description:x'), CLEAN],
  [head('description: [TODO: say]'), head('description: "[TODO: say]"')],
  [head('argument-hint: [file]'), head('argument-hint: "[file]"')],
  [head('argument-hint: [a] [b]'), head('argument-hint: "[a] [b]"')],
  [head('requires:\n\tbins:\n\t\t- jq # tool'), head('requires:\n  bins:\n    - jq # tool')],
  [
    head('summary: a\u00a0b c\nrequires:\n\u3000bins: [jq]'),
    head('summary: a\u00a0b c\nrequires:\n  bins: [jq]'),
  ],
  [head('description: x\ndescription: x'), CLEAN],
  [head('Description: x'), CLEAN],
  [head(`metadata: '{"a": "it''s"}'`), head(`metadata: {"a": "it's"}`)],
  [head('metadata: {\n"a": {"b": 1}\n,\n"c":2}'), head('metadata: {"a":{"b":1},"c":2}')],
  [`\n\n${CLEAN}`, CLEAN],
  [`\u200b${CLEAN}`, CLEAN],
  [CLEAN.replace('---', '---yaml ').replace('\n---', '\n...'), CLEAN],
  [CLEAN.replace('---\n', ''), CLEAN],
  [CLEAN.replace('name: demo\n', ''), CLEAN],
])('%j is mended', (text, expected) => {
  expect(mended(text)).toBe(expected);
  expect(mended(text.replaceAll('\n', '\r\n'))).toBe(expected.replaceAll('\n', '\r\n'));
});

test.each([
  CLEAN,
  `# Title\n${CLEAN}`,
  head('description: x\ndescription: y'),
  head('description: Use when: asked\n# why\nid: 1').replace('asked', 'asked\n# among\n  them'),
  head('metadata: {\n// why\n"a": 1\n}'),
  head('os: [linux'),
  '# No front matter\n',
])('%j is left alone', (text) => {
  expect(mended(text)).toBe(text);
});

test('--fix changes only what it edits, however the file is written', async () => {
  const home = makeHome();
  const other = fc.subarray([
    '# a comment',
    'id: 004417',
    'room: 9007199254740993123',
    'tag:   7e123456  # odd',
    '',
    "note: 'it''s'",
    'text: |\n  a\n\n  b',
    'list:\n- 1.10\n-   x',
  ]);
  // What --fix inserts stands between « and ».
  const edits = fc.tuple(
    fc.constantFrom('summary: plain', 'summary: «"»Use when: asked«"»', 'argument-hint: «"»[file]«"»'),
    fc.constantFrom(
      'metadata:\n    team: 01 # ours«\n    openclaw:\n      requires:\n        bins: [zorbix]»',
      'metadata:\n  openclaw:\n    requires:\n      bins:\n      - sh # posix«\n      - zorbix»\n    build: 0x1F',
      'metadata: {"openclaw":{"n":1.0,"requires":{"bins":["sh"«, "zorbix"»]}}}',
    ),
  );
  const entries = fc
    .tuple(other, edits)
    .chain((parts) => fc.shuffledSubarray(parts.flat(), { minLength: parts.flat().length }));
  await fc.assert(
    fc.asyncProperty(
      entries,
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\ufeff'),
      fc.constantFrom('', '\n', ' \t'),
      async (lines, end, bom, tail) => {
        const marked =
          bom +
          skillText(lines.join('\n'), `\`\`\`sh\nzorbix cut --fast\n\`\`\`${tail}`).replaceAll('\n', end);
        const file = home.write('skills/demo/SKILL.md', marked.replace(/«[^»]*»/g, ''));
        await lintPaths([home.skills], home.session(), { fix: true });
        expect(readFileSync(file, 'utf8')).toBe(marked.replace(/[«»]/g, ''));
      },
    ),
    { seed: 5, numRuns: 60 },
  );
});
