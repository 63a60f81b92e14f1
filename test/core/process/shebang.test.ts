import { expect, test } from 'vitest';
import { interpreterOf, shebangOf } from '../../../src/core/process/shebang.ts';

test.for([
  ['#!/bin/sh -e', ['/bin/sh', '-e'], false],
  ['#! /usr/bin/env python3', ['python3'], true],
  ['#!/usr/bin/env -S -u FOO python3', ['python3'], true],
  ['#!/usr/bin/env -S --unset FOO -iu BAR A=1 python3 -u', ['python3', '-u'], true],
  ['#!/usr/bin/env -Snode --no-warnings', ['node', '--no-warnings'], true],
  ['#!/usr/bin/env -S "my tool"', ['/usr/bin/env', '-S', '"my', 'tool"'], false],
] as const)('%s', ([line, argv, searched]) => {
  expect(shebangOf(`${line}\necho`)).toEqual({ argv, searched, endsInCr: false });
});

test("a Windows line end matters only next to the interpreter's name", () => {
  expect(shebangOf('#!/usr/bin/env bash\r\n')).toMatchObject({ argv: ['bash'], endsInCr: true });
  expect(shebangOf('#!/bin/bash -e\r\n')).toMatchObject({ endsInCr: false });
});

test("the #! line wins over the name's ending", () => {
  expect(interpreterOf('run.sh', '#!/bin/zsh\n')).toEqual(['/bin/zsh']);
  expect(interpreterOf('RUN.PS1', '# !')).toEqual(['pwsh', '-NoProfile', '-File']);
  expect(interpreterOf('run', '#!\n')).toBeUndefined();
});
