import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse as parseYaml, stringify } from 'yaml';
import { decodeText, encodeText } from '../../../src/core/files/read-text.ts';
import { fullYaml } from '../../../src/core/skills/syntax/full-yaml.ts';

import { briefNeeds, parse } from '../../support/skills.ts';

const scale = Number(process.env.SKILLBAR_TEST_RUNS ?? 1);
const runs = (count: number) => ({ seed: 3, numRuns: count * scale });
const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((some) => some.join(''));

const KEYS =
  'name description metadata openclaw requires bins anyBins env python os arch install kind dependencies command skill type packages min_version version parameters default enum permissions examples input args entrypoint capabilities compatibility constructor __proto__'.split(
    ' ',
  );
const MARKS = [
  ' ',
  '  ',
  '\n',
  '\n',
  '\n  ',
  '\n  - ',
  '\n- ',
  ': ',
  ':',
  ', ',
  '[',
  ']',
  '{',
  '}',
  '"',
  "'",
  '#',
  ' #',
  '\\',
  '\\n',
  '|',
  '>',
  '>-',
  '-',
  '1.10',
  '2',
  'true',
  'null',
  '~',
  'é',
  '\u3000',
  'a',
  'b c',
  '<<',
  '&x ',
  '*x',
  '!t ',
  '?',
  '%',
  '@',
];

test('the parser never throws, and an invalid skill says where and why', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom<unknown>(null, true, 3, '', 'jq', 'git>=2', '{', 'a b', 'brew', 'enum', ...KEYS),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 5 }),
    ),
  }));
  const yaml = fc.oneof(
    joined([...KEYS, ...MARKS, '\t', '\r', '---', '```'], 40),
    fc.dictionary(fc.constantFrom(...KEYS), value, { maxKeys: 8 }).map((data) => stringify(data)),
  );
  const content = fc.oneof(
    { weight: 6, arbitrary: yaml.map((text) => `---\n${text}\n---\nbody`) },
    { weight: 2, arbitrary: yaml },
    { weight: 1, arbitrary: fc.uint8Array() },
  );
  fc.assert(
    fc.property(content, fc.constantFrom('folder', 'manifest', 'single-file'), (text, format) => {
      const { problems, readable, name } = parse(text, format);
      // The code that an exception of the parser's own would be reported under.
      expect(problems.filter(({ code, line = 0 }) => code === 'ERR_SKILL_UNREADABLE' || line < 1)).toEqual(
        [],
      );
      expect([name !== '', readable === 'yes' || problems.length > 0]).toEqual([true, true]);
    }),
    runs(2500),
  );
});

test('JSON data reads as the yaml package reads it', () => {
  fc.assert(
    fc.property(
      fc.dictionary(fc.string(), fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.array(fc.string()))),
      (data) => {
        fc.pre(!('<<' in data));
        expect(fullYaml(stringify(data)).data).toEqual(parseYaml(stringify(data)));
      },
    ),
    runs(300),
  );
});

const word = fc.constantFrom('jq', 'gh', 'ffmpeg', 'yt-dlp', '7z');
const skill = fc.record({
  description: fc
    .array(fc.constantFrom('Use', 'when:', 'asked', '搜索', 'café', "it's", '🦞'), { maxLength: 6 })
    .map((words) => ['Does', ...words, 'things'].join(' ')),
  bins: fc.uniqueArray(word, { minLength: 1, maxLength: 3 }),
  os: fc.subarray(['darwin', 'linux'], { minLength: 1 }),
  minimum: fc.constantFrom('1.10', '2', '3.35.0'),
  format: fc.constantFrom('folder', 'single-file', 'manifest'),
});
const saving = fc.record({
  bom: fc.constantFrom(undefined, 'utf-8', 'utf-16le', 'utf-16be'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  indent: fc.constantFrom(2, 4),
  tab: fc.constantFrom(0, 2, 4, 8),
  above: fc.constantFrom('', '\n', '\n\n', '# Title\n', '# Title\n\n'),
  afterFence: fc.constantFrom('', ' ', '  \t'),
  afterLine: fc.constantFrom('', '  '),
  unquoted: fc.boolean(),
  keyCase: fc.constantFrom('as is', 'upper', 'title'),
  stringsForLists: fc.boolean(),
  json: fc.boolean(),
});
type Of<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
const CLEAN: Of<typeof saving> = {
  bom: undefined,
  lineEnd: '\n',
  indent: 2,
  tab: 0,
  above: '',
  afterFence: '',
  afterLine: '',
  unquoted: false,
  keyCase: 'as is',
  stringsForLists: false,
  json: false,
};

function save({ description, bins, os, minimum, format }: Of<typeof skill>, how: Of<typeof saving>) {
  const list = (items: string[]) => (how.stringsForLists ? items.join(', ') : items);
  const metadata = {
    openclaw: {
      os: list(os),
      requires: { bins: list(bins) },
      install: [{ kind: 'brew', formula: 'x', bins: list(bins) }],
    },
  };
  const rest = {
    dependencies: [{ command: 'git', min_version: minimum, install: { linux: 'apt install git' } }],
    parameters: [{ name: 'who', required: true }],
  };
  const yaml = [
    `name: demo\ndescription: ${how.unquoted ? description : JSON.stringify(description)}\n`,
    how.json
      ? `metadata:\n${JSON.stringify(metadata, null, how.indent).replace(/^/gm, ' '.repeat(how.indent))}\n`
      : stringify({ metadata }, { indent: how.indent, aliasDuplicateObjects: false }),
    stringify(rest, { indent: how.indent }),
  ]
    .join('')
    .replace(
      /^([ -]*"?)(\w+)(?="?:)/gm,
      (_, lead: string, key: string) =>
        lead +
        { 'as is': key, upper: key.toUpperCase(), title: key.charAt(0).toUpperCase() + key.slice(1) }[
          how.keyCase
        ],
    )
    .replace(/^ +/gm, (margin) => (how.tab ? margin.replaceAll(' '.repeat(how.tab), '\t') : margin))
    .replaceAll('\n', `${how.afterLine}\n`);
  const fence = `---${how.afterFence}\n`;
  const text =
    format === 'manifest'
      ? how.above + yaml
      : `${how.above}${fence}${yaml}${fence}## Run\n\`\`\`sh\necho {{ who }}\necho done\n\`\`\`\n`;
  return encodeText({ ...how, text: text.replaceAll('\n', how.lineEnd) });
}

test('saving a file in another way never changes what it says', () => {
  const said = (bytes: Buffer, format: Of<typeof skill>['format']) => {
    const { advice: _advice, markdown: _markdown, program, ...rest } = parse(bytes, format);
    // OpenClaw reads fewer ways of writing than Skillbar does.
    const needs = rest.needs.map((need) => ({ ...need, gate: undefined }));
    return { ...rest, needs, program: program && { ...program, line: 0 } };
  };
  fc.assert(
    fc.property(skill, saving, (sample, how) => {
      const clean = said(save(sample, CLEAN), sample.format);
      expect(briefNeeds(clean)).toEqual([
        ...sample.bins.map((bin) => `command:${bin}`),
        `command:git >=${sample.minimum}`,
      ]);
      expect(said(save(sample, how), sample.format)).toEqual(clean);
      expect(encodeText(decodeText(save(sample, how))).equals(save(sample, how))).toBe(true);
    }),
    runs(500),
  );
});
