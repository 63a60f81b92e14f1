import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { swapFile } from '../../../src/core/files/swap-file.ts';
import { makeHome } from '../../support/home.ts';

test("a write clears what a killed writer left, and neither a live writer's file nor another", () => {
  const home = makeHome();
  const [killed, live, other] = ['given.json.7-1.part', 'given.json.8-2.part', 'python3.11-64'];
  for (const name of [killed, live, other]) home.write(`records/${name}`, 'half');
  for (const name of [killed, other]) utimesSync(join(home.dir, 'records', name), 0, 0);

  swapFile(join(home.dir, 'records/given.json'), ['{"text":', '"笔记"}']);
  expect(readdirSync(join(home.dir, 'records')).sort()).toEqual(['given.json', live, other]);
  expect(home.read('records/given.json')).toBe('{"text":"笔记"}');
  expect(statSync(join(home.dir, 'records/given.json')).mode & 0o777).toBe(0o600);
});

test('a write that fails halfway leaves the old file alone', () => {
  const home = makeHome();
  home.write('records/given.json', 'old');
  function* pieces() {
    yield 'new';
    throw new Error('no room');
  }
  expect(() => swapFile(join(home.dir, 'records/given.json'), pieces())).toThrow('no room');
  expect(readdirSync(join(home.dir, 'records'))).toEqual(['given.json']);
  expect(home.read('records/given.json')).toBe('old');
});
