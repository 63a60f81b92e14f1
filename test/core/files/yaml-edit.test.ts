import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseYaml } from '../../../src/core/files/yaml-document.ts';
import { setInYaml, valueIn } from '../../../src/core/files/yaml-edit.ts';

const ENTRIES = [
  'env: { ACCOUNT: 004417, ROOM: 9007199254740993123, TAG: 7e123456 }',
  'hex:   0x1F   # spaced',
  "quoted: 'it''s'",
  '# a comment: with a colon\n',
  'kept: |+\n  text\n',
  'folded: >-\n  # no comment\n  more',
  'long: one\n  two',
  'tagged: !!str 1.10',
  'anchored: &a [ 1.0 ]\nsecond: *a',
  '? explicit\n: 010',
];
const SKILLS = [
  '',
  'skills: {}',
  'skills: { pdf: { path: [~/a] } }',
  'skills: {pdf: {path: [~/a,],},}',
  'skills: {\n  pdf: { path: [ "~/a" ] }, # why\n  }',
  'skills: # by name\n    pdf:\n        path:\n        - ~/a # first\n        # between\n        - ~/b\n    # last',
  'skills:\n  pdf: {}\n\n  "a b":\n    path: [x]',
];

const file = fc
  .record({
    entries: fc.shuffledSubarray(ENTRIES),
    skills: fc.constantFrom(...SKILLS),
    at: fc.nat(ENTRIES.length),
    opening: fc.constantFrom('', '---\n', '# top\n\n'),
    closing: fc.constantFrom('', '\n', '\n\n', '\n---\n', '\n...\n', '\n# end'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
  })
  .filter(({ entries, skills }) => entries.length > 0 || skills !== '')
  .map(({ entries, skills, at, opening, closing, newline }) =>
    (opening + entries.toSpliced(at, 0, skills).filter(Boolean).join('\n') + closing).replaceAll(
      '\n',
      newline,
    ),
  );
const word = fc.oneof(
  fc.constantFrom('pdf', 'a b', '__proto__', 'true', '007', '#', '表格', '*a'),
  fc.string(),
);

function read(text: string) {
  const document = parseYaml(text);
  expect(document.errors).toEqual([]);
  return document;
}

/** `after` is `before` with one run of characters put in. */
function onlyInserts(before: string, after: string) {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  return after.endsWith(before.slice(same));
}

test('an addition only inserts, means what it should, and its undo gives the original', () => {
  const property = fc.property(
    file,
    word,
    fc.constantFrom('muted', 'path'),
    word,
    (text, name, key, item) => {
      const path = ['skills', name, key];
      const old = valueIn(read(text), path);
      fc.pre(!Array.isArray(old) || !old.includes(item));
      const value = key === 'muted' ? true : [...(old ?? []), item];
      const edited = setInYaml(text, path, value);
      expect(onlyInserts(text, edited)).toBe(true);
      expect(valueIn(read(edited), path)).toEqual(value);
      expect({ ...read(edited).toJS(), skills: 0 }).toEqual({ ...read(text).toJS(), skills: 0 });
      expect(setInYaml(edited, path, old)).toBe(text);
    },
  );
  fc.assert(property, { seed: 20, numRuns: 1500 });
});

test.each([
  ['a: 1 # why\n', ['a'], 2, 'a: 2 # why\n'],
  ["a: 'x'\n", ['a'], "it's", "a: 'it''s'\n"],
  ['a: # why\nb: 1\n', ['a'], 2, 'a: 2 # why\nb: 1\n'],
  ['a: # why\nb: 1\n', ['a', 'c'], 2, 'a: # why\n  c: 2\nb: 1\n'],
  ['a: ~\n', ['a', 'c'], 2, 'a: { c: 2 }\n'],
  ['a: |\n  x\nb: 1\n', ['a'], 'y', 'a: "y"\nb: 1\n'],
  ['a: one\n', ['a'], ['one', 'two'], 'a: [one, two]\n'],
  ['a:\n- x\nb: 1\n', ['a'], [], 'a:\n  []\nb: 1\n'],
  ['a:\n- x # why\n# and\n- z\nb: 1\n', ['a'], undefined, '# why\n# and\nb: 1\n'],
  ['a:\n  # why\n  - x\n', ['a'], undefined, 'a:\n  # why\n'],
  ['a: [x, # why\n  z]\n', ['a'], ['z'], 'a: [ # why\n  z]\n'],
  ['a: [x, z]\nb: 1\n', ['a'], undefined, 'b: 1\n'],
  ['a: { b }\n', ['a', 'b'], 1, 'a: { b: 1 }\n'],
  ['a: &x { n: 007 }\nb: *x\n', ['a', 'm'], 1, 'a: &x { n: 007, m: 1 }\nb: { "n": 007 }\n'],
  ['a: [two, &x one]\nb: *x\n', ['a'], ['two'], 'a: [two]\nb: one\n'],
  ['---\n---\n', ['a'], 1, '---\na: 1\n---\n'],
  ['', ['a'], 1, 'a: 1\n'],
])('%j with %j set to %j', (text, path, value, expected) => {
  expect(setInYaml(text, path, value)).toBe(expected);
});

test('inside braces it can write JSON', () => {
  expect(setInYaml('m: {"a": {}}', ['m', 'a', 'bins'], ['gh'], { json: true })).toBe(
    'm: {"a": { "bins": ["gh"] }}',
  );
});
