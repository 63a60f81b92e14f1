import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realAgent } from '../support/agents/real.ts';
import { agentSession } from '../support/agents/tool-hook.ts';
import { makeAppHome, startApp } from '../support/app.ts';
import { serveNpmPackage } from '../support/npm-registry.ts';
import {
  clickNotification,
  needsDesktop,
  notificationsOf,
  notificationsOnScreen,
  trayShows,
} from './desktop.ts';

const appHome = (tool: string) =>
  makeAppHome({
    scanInterval: 3600,
    catalog: [{ id: tool, commands: [tool], packages: [{ manager: 'npm', name: tool }] }],
  });

test("the real Claude Code's command fails, one notification leads to Fix, and the same command works", async (context) => {
  await needsDesktop(context);
  const home = appHome('tiny-loom');
  const agent = realAgent('claude', home, context);
  // Both link Node.
  rmSync(join(home.bin, 'node'));
  await serveNpmPackage(home, 'tiny-loom');
  const file = home.skill('notes', {}, 'Some people also like tiny-loom.', agent.skills);
  await home.cli(['connect', 'claude', '--yes']);
  const ui = await startApp(context, home, { show: false });
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  await notificationsOf('');
  const turn = () =>
    agent.turn({ command: [{ skill: 'notes', file }, 'tiny-loom; echo "exit $?"', 'tiny-loom'] });

  expect((await turn()).sent).toContain('exit 127');
  await expect.poll(notificationsOnScreen).toBe(1);
  await expect.poll(trayShows).toBe('amber 1');
  await clickNotification();
  await expect.poll(ui.isVisible).toBe(true);
  await ui.screenshot('failed-command');
  await ui.button('Install tiny-loom').click();
  await expect.poll(ui.text).toContain('notes now works.');
  await expect.poll(trayShows).toBe('well');

  const { sent } = await turn();
  expect(sent).toContain('exit 0');
  expect(sent).not.toContain('Skillbar checked');
  expect(await notificationsOf('tiny-loom')).toEqual([
    { title: 'An agent’s command failed for lack of tiny-loom', body: 'This breaks notes.' },
  ]);
  expect(ui.errors).toEqual([]);
});

test('a failure that no skill owns does not count, and its page fixes or dismisses it', async (context) => {
  const home = appHome('tiny-spool');
  await serveNpmPackage(home, 'tiny-spool');
  home.skill('notes', {}, '', '.claude/skills');
  const agent = agentSession(home);
  await agent.load('notes');
  await agent.run('zorkmid --all; tiny-spool');
  const ui = await startApp(context, home);
  await expect.poll(ui.headline).toBe('Nothing needs attention');

  await ui.button('Activity').click();
  await ui.row('Failed commands').click();
  await expect.poll(ui.text).toMatch(/tiny-spool[^]*Claude Code failed on it once[^]*npm install[^]*zorkmid/);
  await ui.screenshot('failures');
  await ui.button('Dismiss zorkmid').click();
  await expect.poll(ui.text).not.toContain('zorkmid');
  await ui.button('Fix tiny-spool').click();
  await expect.poll(async () => (await agent.exec('tiny-spool')).exitCode).toBe(0);
  await ui.button('Back').click();
  await expect.poll(ui.text).toContain('No command was seen to fail');
  expect(ui.errors).toEqual([]);
});
