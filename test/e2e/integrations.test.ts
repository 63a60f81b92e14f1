import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { serverScript } from '../support/servers.ts';
import { needsDesktop, notificationsOf, trayShows } from './desktop.ts';

test('a server is tested from its page, and the loss of its program is noticed', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  home.linkNode();
  const script = home.write('loom/serve.js', serverScript());
  const program = home.tool('zloom', `exec node ${script}`);
  const mcpServers = { 'shop-db': { command: 'zloom', args: ['--token', 'zqxone'], env: { KEY: 'zqxtwo' } } };
  home.write('.claude/settings.json', '{}');
  home.write('.claude.json', JSON.stringify({ mcpServers }));
  const ui = await startApp(context, home);
  await expect.poll(trayShows).toBe('well');

  rmSync(program);
  await expect.poll(trayShows).toBe('1');
  await expect.poll(ui.text).toMatch(/shop-db[^]*zloom is gone/);
  await expect
    .poll(() => notificationsOf('zloom'))
    .toEqual([{ title: 'zloom is gone', body: 'This breaks shop-db.' }]);
  await ui.screenshot('server-lost');

  const runTest = async () => {
    await ui.button('Test…').click();
    await expect.poll(ui.text).toContain('KEY=… zloom --token …');
    await ui.button('Start it').click();
  };
  await ui.row('shop-db').click();
  home.tool('zloom', 'echo "Refused $KEY $2" >&2; exit 1');
  await expect.poll(trayShows).toBe('well');
  await ui.screenshot('server-page');
  await runTest();
  await expect.poll(ui.text).toMatch(/exit code 1[^]*Refused … …/);
  await ui.screenshot('server-test');
  await ui.button('Close').click();
  home.tool('zloom', `exec node ${script}`);
  await runTest();
  await expect.poll(ui.text).toContain('has 2 tools');
  expect(ui.errors).toEqual([]);
});
