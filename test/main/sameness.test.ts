import { expect, test } from 'vitest';
import { scan } from '../../src/core/scan.ts';
import { haveSameRows } from '../../src/main/engine/monitor/sameness.ts';
import { makeHome, requires } from '../support/home.ts';

test('two scans are the same until a verdict, a warning or a file changes, with or without their fixes', async () => {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['quill'], env: ['INK_KEY'] }));
  const look = (env = {}) => scan(home.session({ env: { ...home.env, ...env } }), { fixes: false });
  const fixed = await scan(home.session());
  const plain = await look();
  expect(haveSameRows(fixed, plain, { fixes: false })).toBe(true);
  expect(haveSameRows(fixed, plain, { fixes: true })).toBe(false);
  expect(haveSameRows(plain, fixed, { fixes: true })).toBe(false);

  const [real, placeholder] = [await look({ INK_KEY: 'k3y' }), await look({ INK_KEY: 'your-key-here' })];
  expect(haveSameRows(plain, real, { fixes: false })).toBe(false);
  expect(haveSameRows(real, placeholder, { fixes: false })).toBe(false);
  expect(haveSameRows(placeholder, real, { fixes: false })).toBe(false);

  home.skill('notes', requires({ bins: ['quill'], env: ['INK_KEY'] }), 'Another body.');
  expect(haveSameRows(plain, await look(), { fixes: false })).toBe(false);
});
