import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { serveNpmPackage } from '../support/npm-registry.ts';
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

test("a project's server counts, is muted apart from a skill, and Skillbar's own pieces are in no number", async (context) => {
  await needsDesktop(context);
  const home = makeAppHome({ catalog: [{ id: 'zspool', packages: [{ manager: 'npm', name: 'zspool' }] }] });
  await serveNpmPackage(home, 'zspool');
  home.write('.claude/settings.json', '{}');
  await home.cli(['connect', 'claude', '--yes']);
  const { SessionStart } = JSON.parse(home.read('.claude/settings.json')).hooks;
  home.write('.claude/settings.json', JSON.stringify({ hooks: { SessionStart } }));
  const ui = await startApp(context, home);
  await ui.button('Settings').click();
  await expect.poll(ui.text).toContain('Connect it again to add');
  expect(await ui.text()).not.toContain('another copy');
  await ui.button('Add the new hook to Claude Code…').hover();
  await ui.screenshot('add-hook');
  await ui.button('Add the new hook to Claude Code…').click();
  await ui.button('Make this change').click();
  await ui.button('Done').click();
  await expect.poll(ui.text).not.toContain('Add the new hook');
  await ui.button('Back').click();
  await ui.rescan();
  expect(await ui.text()).toMatch(/Working\s+0/);

  const shop = join(home.write('shop/README.md', ''), '..');
  const mcpServers = { db: { type: 'stdio', command: 'zspool' } };
  home.write('.claude.json', JSON.stringify({ projects: { [shop]: { mcpServers } } }));
  await expect.poll(ui.headline).toBe('1 MCP server needs attention');
  home.skill('db', requires({ bins: ['zspool'] }), 'Run `sh scripts/list.sh`.', '.claude/skills');
  home.write('.claude/skills/db/scripts/list.sh', '#!/bin/sh\nquill list\n');
  await expect.poll(ui.text).toMatch(/^2 items need attention[^]*quill/);
  await ui.row('db').first().hover();
  await ui.screenshot('namesakes');
  await ui.button('Not needed quill').click();
  await ui.row('~/shop').hover();
  await ui.button('Mute db').last().click();
  await expect.poll(ui.headline).toBe('1 skill needs attention');

  await home.cli(['install-missing', 'zspool', '--yes']);
  await expect.poll(trayShows).toBe('well');
  await ui.page
    .getByText(/^Working/)
    .first()
    .click();
  await ui.page.getByText('What comes with Skillbar').click();
  // The command unmutes the server only after the install, so the tray can be green before that is seen.
  await expect.poll(ui.text).toMatch(/Working\s+2[^]*skillbar-hook\s+Comes with Skillbar/);

  // What the user takes back is no loss.
  expect((await home.cli(['uninstall', 'zspool', '--yes'])).exitCode).toBe(0);
  await expect.poll(trayShows).toBe('2');
  await ui.rescan();
  expect(await notificationsOf('zspool')).toEqual([]);
  expect(ui.errors).toEqual([]);
});
