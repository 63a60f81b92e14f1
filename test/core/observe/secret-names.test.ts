import { expect, test } from 'vitest';
import { mayBeSecret } from '../../../src/core/observe/secret-names.ts';

const isDoubted = (name: string, command: string) =>
  mayBeSecret(
    { kind: 'command', name, from: 'bash' },
    { agent: 'claude', session: '', cwd: '/', command, output: '' },
    { EDITOR: 'loom', PHRASE: 'open sesame' },
  );

test.for([
  ['loom', 'loom --token=abc'],
  ['loom', 'API_KEY=abc loom'],
  ['loom', 'echo token; loom'],
  ['loom', 'OUT="$(loom --key 1)"'],
  ['loom', 'npm test'],
  ['yt-pdf2mp3', 'yt-pdf2mp3 a'],
])('%s in `%s` is a tool', ([name, command]) => {
  expect(isDoubted(name, command)).toBe(false);
});

test.for([
  ['horse', 'PASSWORD=correct horse'],
  ['horse', 'KEY= horse'],
  ['horse', 'KEY="a; horse"; eval $KEY'],
  ['horse', '$(cat note)'],
  ['sesame', 'make'],
  ['a1b2c3d4e5f6', 'a1b2c3d4e5f6'],
  ['AKIAIOSFODNN7EXAMPLE', 'AKIAIOSFODNN7EXAMPLE'],
  ['sk-live', 'sk-live'],
])('%s in `%s` may be a secret', ([name, command]) => {
  expect(isDoubted(name, command)).toBe(true);
});
