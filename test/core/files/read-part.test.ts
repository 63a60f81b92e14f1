import { expect, test } from 'vitest';
import { isUnchanged, readPart, witness } from '../../../src/core/files/witness.ts';
import { makeHome } from '../../support/home.ts';

test('a key under `*` is watched in every project, and a project that has nothing there changes nothing', async () => {
  const home = makeHome();
  const write = (projects: object) => home.write('state.json', JSON.stringify({ projects }));
  const shop = { servers: { db: {} }, cost: 1 };
  const file = write({ shop });
  const reads = await witness(async (noted) => {
    readPart(file, [['projects', '*', 'servers']], () => JSON.parse(home.read(file)));
    return noted;
  });
  write({ shop: { ...shop, cost: 22 }, blog: { servers: {} } });
  expect(await isUnchanged(reads)).toBe(true);
  write({ shop, blog: shop });
  expect(await isUnchanged(reads)).toBe(false);
});
