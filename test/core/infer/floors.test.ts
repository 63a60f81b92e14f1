import { expect, test } from 'vitest';
import { requires } from '../../support/home.ts';
import { inferred, sh } from '../../support/inferred.ts';

async function floorOf(line: string, code: string, frontMatter = {}, kind = 'command') {
  const file = /a\.\w+/.exec(line)![0];
  const { needs, quiet = [] } = await inferred(sh(line), { [file]: `${code}\n` }, frontMatter);
  return [...needs, ...quiet].find((need) => need.wanted && need.kind === kind);
}

test.each([
  ['from pydantic import BaseModel, field_validator', '>=2'],
  ['from pydantic import BaseModel\nprint(a.model_dump())', '>=2'],
  [
    'from pydantic import BaseModel\nprint(a.model_dump() if hasattr(a, "model_dump") else a.dict())',
    undefined,
  ],
  ['from pydantic import BaseModel, validator', undefined],
  ['import imageio.v3 as iio', '>=2.16'],
  ['import imageio', undefined],
  ['import pymupdf', '>=1.24.3'],
  ['import fitz', undefined],
  ['from sqlalchemy.orm import DeclarativeBase', '>=2'],
  ['from telegram.ext import Application', '>=20'],
  ['from websockets.sync.client import connect\nfrom websockets.asyncio import client', '>=13'],
  ['import asyncio, websockets', undefined],
  ['import openai\ntry:\n  from openai import OpenAI\nexcept ImportError:\n  pass', undefined],
])('%j needs the library in %s', async (code, wanted) => {
  expect((await floorOf('python3 a.py', code, {}, 'python'))?.wanted).toBe(wanted);
});

test.each([
  ["const chalk = require('chalk');", '', '<5'],
  ["const chalk = require('chalk').default;", '', undefined],
  ["const loaded = require('chalk');\nconst chalk = loaded.default ?? loaded;", '', undefined],
  ["const { Chalk } = require('chalk');", '', undefined],
  ["import chalk from 'chalk';", '', undefined],
  ["require('zod');", 'npm install zod@3', '^3'],
  ["require('@acme/kit');", 'npm install @acme/kit@^2.1.0', '^2'],
  ["require('zod');", 'npm install zod@3.2.1', undefined],
])('%j, set up by %j, needs the library in %s', async (code, setup, wanted) => {
  expect((await floorOf(`${setup}\nnode a.js`, code, {}, 'node'))?.wanted).toBe(wanted);
});

test.each([
  ['print(f"{a!r:>{width}}")', undefined],
  ['if (n := 1): pass', '3.8'],
  ['def f(x: list[int]): pass', '3.9'],
  ['import zoneinfo', '3.9'],
  ['def f(x: str | None): pass', '3.10'],
  ['def f() -> int | None: pass', '3.10'],
  ['class A:\n  x: int | None = None', '3.10'],
  ['from __future__ import annotations\ndef f(x: str | None): pass', undefined],
  ['def f():\n  x: int | None = None', undefined],
  ['def f(x: "str | None", flags=A | B): pass', undefined],
  ['match x:\n  case 1: pass', '3.10'],
  ['match = re.match(a, b)\ntype(match)', undefined],
  ['@dataclass(slots=True)\nclass A: pass', '3.10'],
  ['try: pass\nexcept* A: pass', '3.11'],
  ['import tomllib', '3.11'],
  ['try:\n  import tomllib\nexcept ImportError:\n  pass', undefined],
  ['if sys.version_info >= (3, 11):\n  import tomllib', undefined],
  ['from datetime import UTC, datetime', '3.11'],
  ['# /// script\n# requires-python = ">=3.12"\n# ///\nimport zoneinfo', '3.12'],
  ['TEMPLATE = """\nrequires-python = ">=3.12"\n"""', undefined],
  ['type Point = int', '3.12'],
  ['def f[T](x: T): pass', '3.12'],
  ['f"{a["b"]}"', '3.12'],
  [`f"{a['b']}\\n" f"""{a["b"]}"""`, undefined],
  ['import tomllib\nif (n := 1): pass', '3.11'],
  ['from functools import cache', '3.9'],
  ['await asyncio.to_thread(f)', '3.9'],
  ['from __future__ import annotations\nName = list[str] | None', '3.10'],
  ['isinstance(x, int | str)', '3.10'],
  ['flags = a | b\nmore = {**a} | dict(b)', undefined],
  ['zip(a, b, strict=True)', '3.10'],
  ['zip(a, path.resolve(strict=True))', undefined],
  ['class A(enum.StrEnum): pass', '3.11'],
  ['from typing import (\n  Any,\n  Self as Own,\n)', '3.11'],
  ['from __future__ import annotations\ndef f() -> typing.Self: pass', undefined],
  ['from typing_extensions import Self', undefined],
  ['from warnings import deprecated', '3.13'],
  ['from compression import zstd', '3.14'],
  ['if sys.version_info < (3, 12):\n  sys.exit("too old")\nimport zoneinfo', '3.12'],
  ['if sys.version_info[:2] < (3, 10, 0):\n  raise SystemExit(1)\nimport tomllib', '3.11'],
  ['if sys.version_info < (3, 12):\n  print("slow")', undefined],
])('Python for %j is %s', async (code, version) => {
  expect((await floorOf('python3 a.py', code))?.wanted).toBe(version && `>=${version}`);
});

test.each([
  ["const a = 'b?.c ?? d' ? 1 : .5;", undefined],
  ['a?.b;', '14'],
  ['a ??= 1;', '15'],
  ['class A { static { b(); } }', '16.11'],
  ["fetch('x');", '18'],
  ["const fetch = require('node-fetch'); fetch('x');", undefined],
  ["import a from './a.json' with { type: 'json' };", '18.20'],
  ['a.toSorted();', '20'],
  ['import.meta.dirname;', '20.11'],
  ['import.meta.dirname ?? here();', '14'],
  ['Object.groupBy(a, b);', '21'],
  ["import { styleText } from 'node:util';", '20.12'],
  ["new WebSocket('x');", '22'],
  ["import WebSocket from 'ws'; new WebSocket('x');", undefined],
  ["import { globSync } from 'node:fs';", '22'],
  ["import { globSync } from 'glob';", undefined],
  ["fs.globSync('*');", '22'],
  ["import { DatabaseSync } from 'node:sqlite';", '22.5'],
  ['if (import.meta.main) run();', '22.18'],
  ['if (import.meta.main || isEntry()) run();', undefined],
  ['using file = open();', '24'],
])('Node for %j is %s', async (code, version) => {
  expect((await floorOf('node a.mjs', code))?.wanted).toBe(version && `>=${version}`);
});

test.each([
  ['declare -a list; echo "declare -A ${a:-b} ${a: -1}" &>log', undefined],
  ['declare -A map', '4'],
  ['f() { local -rA map; }', '4'],
  ['mapfile -t lines < a', '4'],
  ['echo "${a,,}"', '4'],
  ['a |& b', '4'],
  ['[[ -v a ]]', '4.2'],
  ['local -n ref=$1', '4.3'],
  ['echo "${a@Q}"', '4.4'],
  ['echo $EPOCHSECONDS', '5'],
  ['read -r -t 0.5 a', '4'],
  ['read -r -t 5 a', undefined],
  ['for i in {0..9..3}; do :; done', '4'],
  ['echo "${a:1:-1}"', '4.2'],
  ['a=${ date; }', '5.3'],
  ['if ((BASH_VERSINFO[0] >= 4)); then declare -A map; fi', undefined],
  ['if ((BASH_VERSINFO[0] < 4)); then echo old; exit 1; fi\ndeclare -A map', '4'],
  ['if ((BASH_VERSINFO[0] < 4)); then exec zsh "$0"; exit 1; fi\ndeclare -A map', undefined],
])('bash for %j is %s', async (code, version) => {
  expect((await floorOf('bash a.sh', code))?.wanted).toBe(version && `>=${version}`);
});

test('the need has the name that is typed, and the line that sets the floor', async () => {
  expect(await floorOf('python a.py', 'import os\ndef f(x: str | None): pass')).toMatchObject({
    name: 'python',
    evidence: [{ file: 'a.py', line: 2 }, { file: 'SKILL.md' }],
  });
  expect(await floorOf('./a.sh', '#!/bin/bash\ndeclare -A map')).toMatchObject({
    name: '/bin/bash',
    quiet: true,
  });
  expect(await floorOf('./a.sh', '#!/usr/bin/env bash\ndeclare -A map')).toMatchObject({ name: 'bash' });
});

test('an interpreter that is declared without a version still gets its floor', async () => {
  const need = await floorOf('python3 a.py', 'import tomllib', requires({ bins: ['python3'] }));
  expect(need).toMatchObject({ name: 'python3', wanted: '>=3.11', quiet: true });
});

test.each([
  ['uv run a.py', 'import tomllib'],
  ['bun a.js', 'a.toSorted();'],
  ['npx tsx a.ts', 'a.toSorted();'],
  ['zsh a.sh', 'declare -A map'],
])('`%s` sets no floor for another runner', async (line, code) => {
  expect(await floorOf(line, code)).toBeUndefined();
});

test('Node runs TypeScript by itself from 22.18', async () => {
  expect((await floorOf('node a.ts', 'let a: string;'))?.wanted).toBe('>=22.18');
});
