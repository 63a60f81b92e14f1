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
