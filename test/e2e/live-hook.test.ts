import { once } from 'node:events';
import { expect, test } from 'vitest';
import { killTree } from '../../src/core/process/kill-tree.ts';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';

test("a hook gets the running app's inventory, is never behind the machine, and outlives a killed app", async (context) => {
  const home = makeAppHome();
  home.skill('notes', requires({ bins: ['memo-tool', 'sync-tool'] }), '', '.claude/skills');
  await home.cli(['connect', 'claude', '--yes']);
  const given = async (env = {}) => (await home.cli(['context', '--hook', 'claude'], { env })).stdout;
  // With its own scan ended at once, a hook can give a current inventory only from the app.
  const noScan = home.write('no-scan.cjs', "if (process.argv.includes('--scan-for')) process.exit(1);");
  const handedOver = () => given({ NODE_OPTIONS: `--require ${noScan}` });
  expect(await handedOver()).toContain('STALE');

  const { app } = await startApp(context, home, { show: false });
  await expect.poll(handedOver).not.toContain('STALE');
  home.tool('memo-tool');
  expect(await given()).toMatch(/notes: sync-tool is missing\.|STALE/);
  await expect.poll(handedOver).toMatch(/^(?!.*STALE).*notes: sync-tool is missing\./);

  const child = app.process();
  killTree(child.pid!);
  await once(child, 'exit');
  expect(await handedOver()).toContain('STALE');
  home.tool('sync-tool');
  await expect.poll(given).toContain('[ready] notes');
});
