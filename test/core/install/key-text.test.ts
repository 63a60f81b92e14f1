import { execFileSync } from 'node:child_process';
import { parse } from 'dotenv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEY_EDITORS, keyIn } from '../../../src/core/agents/formats/key-files.ts';
import { realTool } from '../../support/checks.ts';
import { needs } from '../../support/needs.ts';

const LINES = ['# a comment', '   ', 'set -a', 'A=004417', "export B='x y' # why", 'C="one\ntwo"', 'KEY_2=1'];
const file = fc
  .tuple(fc.shuffledSubarray(LINES), fc.constantFrom('', '\n', '\n\n'), fc.constantFrom('\n', '\r\n'))
  .map(([lines, end, newline]) => (lines.join('\n') + end).replaceAll('\n', newline));
const value = fc.string({
  unit: fc.constantFrom(...'ab \'"$#\\=!{}n表'.split('')),
  minLength: 1,
  maxLength: 12,
});

test.for(['dotenv', 'dotenvy', 'sh', 'fish'] as const)(
  'in a file for %s a key only adds a line, a second value replaces it, and its undo gives the original',
  (syntax) => {
    const edit = KEY_EDITORS[syntax];
    const property = fc.property(file, value, value, (text, first, second) => {
      const once = edit(text, 'KEY', first);
      const twice = once && edit(once, 'KEY', second);
      // dotenv cannot spell a value that ends a quotation of every kind.
      fc.pre(syntax !== 'dotenv' || twice !== undefined);
      expect(once?.startsWith(text)).toBe(true);
      expect(keyIn(syntax, twice, 'KEY')).toBe(second);
      expect(edit(twice, 'KEY')).toBe(text);
    });
    fc.assert(property, { seed: 16, numRuns: 400 });
  },
);

test("in Claude's settings a key and its undo leave every other byte", () => {
  const texts = fc.constantFrom(
    '{}\n',
    '{"n": 1.10}',
    '{\r\n\t"env": {"A": "1"},\r\n\t"n": 1e400\r\n}',
    '{\n  "n": 1\n}\n',
  );
  const property = fc.property(texts, value, (text, secret) => {
    const edited = KEY_EDITORS.json(text, 'KEY', secret);
    expect(JSON.parse(edited).env.KEY).toBe(secret);
    expect(KEY_EDITORS.json(edited, 'KEY')).toBe(text);
  });
  fc.assert(property, { seed: 16 });
});

test('a value of several lines is replaced whole, and a line inside another value is left', () => {
  expect(KEY_EDITORS.dotenv('KEY="a\nb"\nB=1\n', 'KEY', 'c')).toBe('KEY="c"\nB=1\n');
  expect(KEY_EDITORS.dotenv('B="a\nKEY=1\nb"\n', 'KEY', 'c')).toBeUndefined();
});

test.for(['dotenv', 'dotenvy'] as const)(
  'in a file for %s a new value leaves the rest of its line',
  (syntax) => {
    const edit = KEY_EDITORS[syntax];
    expect(edit("export KEY='a #b' # why\n", 'KEY', 'c d')).toBe("export KEY='c d' # why\n");
    expect(edit('KEY=a#b\n', 'KEY', 'c')).toBe('KEY=c\n');
  },
);

test.for(['A=1\rB=2\r', 'A=1\rB=2'])('%j, whose lines end in CR, comes back', (text) => {
  const edited = KEY_EDITORS.dotenv(text, 'KEY', 'c');
  expect([parse(edited), KEY_EDITORS.dotenv(edited, 'KEY')]).toEqual([{ A: '1', B: '2', KEY: 'c' }, text]);
});

const AWKWARD = ['a\'b"c $HOME #d\\n\\', '`id` ${x} !!', " '' "];

test.for(AWKWARD)('dotenv reads %j back', (secret) => {
  expect(parse(KEY_EDITORS.dotenv('', 'KEY', secret))).toEqual({ KEY: secret });
});

test.for(['sh', 'bash', 'zsh', 'fish'])('the real %s reads each value back', (shell, context) => {
  const program = realTool(shell);
  needs(context, program, shell);
  const read = (secret: string) =>
    execFileSync(
      program,
      ['-c', `${KEY_EDITORS[shell === 'fish' ? 'fish' : 'sh']('', 'KEY', secret)}printenv KEY`],
      {
        encoding: 'utf8',
        env: { PATH: '/usr/bin:/bin', HOME: '/dev/null', XDG_CONFIG_HOME: '/dev/null' },
        stdio: ['ignore', 'pipe', 'ignore'],
      },
    );
  expect(AWKWARD.map(read)).toEqual(AWKWARD.map((secret) => `${secret}\n`));
});
