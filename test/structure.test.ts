import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { en } from '../src/core/messages/en.ts';
import { ROOT } from './support/home.ts';

const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => ({ file, text: readFileSync(join(ROOT, 'src', file), 'utf8') }));

// The linter holds the layers and finds cycles of files. It does not see the folders inside a layer.
test('no two folders import each other', () => {
  const imports = sources.flatMap(({ file, text }) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, to]) => [
      dirname(file),
      dirname(join(dirname(file), to)),
    ]),
  );
  const pairs = new Set(imports.map((pair) => pair.join(' > ')));
  expect(pairs.size).toBeGreaterThan(100);
  expect(imports.filter(([from, to]) => from !== to && pairs.has(`${to} > ${from}`))).toEqual([]);
});

// Otherwise a stored snapshot would still hold when another scan would find something else.
test('a scan looks at the disk through the witness', () => {
  const scanning = sources.filter(({ file }) =>
    /^core.(store|host|skills|infer|agents|health|catalog|install.(fixes|planning))/.test(file),
  );
  const looks = /\b(?:exists|l?stat|readdir|realpath|open)(?:Sync)?\b[^;]* from 'node:fs/;
  expect(scanning.length).toBeGreaterThan(100);
  const imports = (text: string) => text.match(/^import [^;]*/gm) ?? [];
  expect(
    scanning.filter(({ text }) => imports(text).some((line) => looks.test(line))).map(({ file }) => file),
  ).toEqual([]);
});

test('every message is used', () => {
  const code = sources
    .filter(({ file }) => !/^core.messages.(en|ja|zh)/.test(file))
    .map(({ text }) => text)
    .join('\n');
  const named = new Set(code.match(/(?<=['"])[a-z]+(?:\.[\w-]+)+(?=['"])/g));
  // As in `window.status.${status}`.
  const starts = code.match(/(?<=`)[a-z]+\.[\w.-]*(?=\$\{)/g) ?? [];
  const isUsed = (id: string) => named.has(id) || starts.some((start) => id.startsWith(start));
  expect(Object.keys(en.messages).filter((id) => !isUsed(id))).toEqual([]);
});
