import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { FAILURE_FORMS, symptomsIn } from '../../../src/core/process/failure-forms.ts';
import { makeHome } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

const named = (output: string) => symptomsIn(output).map(({ kind, name }) => `${kind} ${name}`);

test.for(FAILURE_FORMS)('reads $sample', ({ kind, name, sample }) => {
  const madeUp = expect.stringMatching(/^(loom|\.\/loom\.sh|\S*libloom\S+|chromium)$/);
  expect(symptomsIn(sample)).toMatchObject([{ kind, name: name ?? madeUp }]);
  const coloured = `before\r\n\x1b[31;1m${sample.replaceAll('\n', '\r\n')}\x1b[0m\r\nafter`;
  expect(symptomsIn(coloured)).toEqual(symptomsIn(sample));
});

test.for(['bash', 'dash', 'zsh'])('reads what the real %s prints, behind exit 0', async (shell, context) => {
  needs(context, existsSync(`/bin/${shell}`), shell);
  const home = makeHome();
  home.write('plain.sh', '#!/bin/sh\n');
  home.write('old.py', '#!/usr/bin/python1\n', 0o755);
  home.write('run.sh', '#!/usr/bin/env weave\n', 0o755);
  const { all } = await execa(`/bin/${shell}`, ['-c', 'loom | cat; ./plain.sh; ./old.py; ./run.sh; true'], {
    cwd: home.dir,
    env: home.env,
    extendEnv: false,
    all: true,
  });
  expect(named(all)).toEqual(['command loom', 'script ./plain.sh', 'script ./old.py', 'command weave']);
});

test.for([
  ['bash: ./a.py: /usr/bin/python2: bad interpreter: No such file or directory', ['script ./a.py']],
  ['Output: bash: line 1: loom: command not found', ['command loom']],
  ["loom : The term 'loom' is not recognized as the name of a cmdlet, function,", ['command loom']],
  ['make[1]: loom: No such file or directory', ['command loom']],
  ['/usr/bin/python3: No module named pip', ['python pip']],
  ["Error: Cannot find module '@shop/loom/weave'", ['node @shop/loom']],
  ['ImportError: libGL.so.1: cannot open shared object file: No such file', ['library libGL.so.1']],
  ["Error: Cannot find module './loom'", []],
  ["FileNotFoundError: [Errno 2] No such file or directory: 'notes'", []],
  ['cat: notes: No such file or directory', []],
  ['Error: page: not found', []],
] as const)('%s', ([output, expected]) => {
  expect(named(output)).toEqual(expected);
});

test('reads both ends of a long output, and names each thing once', () => {
  const lost = (name: string) => `sh: 1: ${name}: not found\n`;
  expect(named(`${lost('loom').repeat(3)}${'x'.repeat(5e6)}\n${lost('weave')}`)).toEqual([
    'command loom',
    'command weave',
  ]);
});
