import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { needs } from '../support/needs.ts';
import { needsDesktop, notificationsOf, pickFile } from './desktop.ts';

test('the first run names only the agents that are here, connects one, and is shown once', async (context) => {
  const home = makeAppHome({}, { welcomed: false });
  home.write('.gemini/settings.json', '{}');
  home.skill('notes', requires({ bins: ['quill'] }), '', '.agents/skills');
  home.skill('plain', {}, '', '.agents/skills');
  const ui = await startApp(context, home, { show: false });
  await expect.poll(ui.isVisible).toBe(true);
  const agents = () => ui.page.locator('.group').innerText();
  await expect.poll(agents).toMatch(/^Gemini CLI\s+2 skills\s+Connect…$/);
  await ui.button('Connect Gemini CLI').click();
  await ui.button('Make this change').click();
  await expect.poll(ui.text).toContain('Gemini CLI is connected');
  await ui.button('Done').click();
  await expect.poll(agents).toMatch(/Connected$/);
  await ui.button('Get started').click();
  await ui.button('Mute all').click();
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  expect(parse(home.read('.skillbar/config.yaml')).skills.notes).toEqual({ muted: true });
  await ui.quit();

  expect(await (await startApp(context, home)).headline()).toBe('Nothing needs attention');
});

test('with no skills it says so, and takes a folder', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome({}, { welcomed: false });
  home.skill('plain', {}, '', 'team');
  const ui = await startApp(context, home);
  await expect.poll(ui.text).toContain('No skills found');
  await ui.screenshot('no-skills');
  await ui.button('Add folder…').click();
  await pickFile(join(home.dir, 'team'));
  await ui.button('Get started').click();
  await expect.poll(ui.text).toMatch(/Working\s+1[^]*plain\s+The plain skill\s+What comes with Skillbar/);
});

test("the filter shows one agent's verdicts, a page shows all, and an agent's env file is watched", async (context) => {
  await needsDesktop(context);
  const home = makeAppHome({ scanInterval: 3600 });
  home.write('.gemini/settings.json', '{}');
  home.write('.codex/config.toml', '');
  home.write('.codex/.env', 'BOARDS_ID=board-12345\n');
  home.skill('boards', requires({ env: ['BOARDS_ID'] }), '', '.agents/skills');
  const ui = await startApp(context, home);
  const agents = ui.page.getByRole('combobox', { name: 'Filter by agent' });
  await agents.selectOption('gemini');
  await expect.poll(ui.titles).toEqual(['boards']);
  await agents.selectOption('codex');
  await ui.button('Working 1').click();
  await ui.row('boards').click();
  await expect.poll(ui.text).toMatch(/Codex\s+Working[^]*Gemini CLI\s+Not working/);

  home.write('.gemini/.env', 'BOARDS_ID=board-12345\n');
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  home.write('.codex/.env', '');
  await expect
    .poll(() => notificationsOf('BOARDS_ID'))
    .toEqual([{ title: 'BOARDS_ID is gone for Codex', body: 'This breaks boards.' }]);
});

test("a change to OpenClaw's service is noticed with nobody asking", async (context) => {
  needs(context, process.platform === 'linux', 'Linux, where the service is a systemd unit');
  const home = makeAppHome({ scanInterval: 3600 });
  const serve = (path: string) =>
    home.write(
      '.config/systemd/user/openclaw-gateway.service',
      `[Service]\nExecStart=/usr/bin/node openclaw gateway\nEnvironment=PATH=${path}\n`,
    );
  serve(`${home.bin}:/usr/bin:/bin`);
  home.tool('burin');
  home.write('.openclaw/openclaw.json', '{}');
  home.skill('etch', requires({ bins: ['burin'] }), '', '.openclaw/skills');
  const ui = await startApp(context, home, { show: false });
  expect(await ui.headline()).toBe('Nothing needs attention');

  serve('/usr/bin:/bin');
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  await expect.poll(ui.text).toMatch(/etch\s+burin is no longer on the PATH for OpenClaw · just now\s+Fix/);
});

test('search, the filters and the view by tool', async (context) => {
  const home = makeAppHome();
  home.tool('quill');
  home.write('.gemini/settings.json', '{}');
  home.skill('zq-notes', { description: '会议记录', ...requires({ bins: ['quill'] }) }, '', '.gemini/skills');
  home.skill('zq-drafts', requires({ bins: ['quill', 'nib'] }));
  home.write('.codex/config.toml', '');
  home.skill('zq-elsewhere', { os: ['win32'] });
  const ui = await startApp(context, home);
  const search = ui.page.getByRole('searchbox');

  await search.fill('ＺＱ-');
  await expect.poll(ui.titles).toEqual(['zq-drafts', 'zq-elsewhere', 'zq-notes']);
  await ui.button('View by tool').click();
  await expect.poll(ui.titles).toEqual(['nib', 'quill']);
  await ui.button('View by tool').click();
  await search.fill('记录');
  await expect.poll(ui.titles).toEqual(['zq-notes']);
  await search.fill('quill');
  await expect.poll(ui.titles).toEqual(['zq-drafts', 'zq-notes']);
  await ui.page.getByRole('combobox', { name: 'Filter by agent' }).selectOption('gemini');
  await expect.poll(ui.titles).toEqual(['zq-notes']);
  await ui.button('Needs attention 0').click();
  await expect.poll(ui.text).toContain('Nothing matches');
});

test('an inferred need is dropped from its row, comes back, and shows its evidence', async (context) => {
  const home = makeAppHome();
  home.skill('notes', {}, 'Run `sh scripts/list.sh`.');
  home.write('skills/notes/scripts/list.sh', '#!/bin/sh\nquill list\n');
  const ui = await startApp(context, home);
  await ui.row('notes').hover();
  await ui.button('Not needed quill').click();
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  await ui.button('Undo').click();
  await ui.row('notes').click();
  await expect.poll(ui.text).toContain('scripts/list.sh:2 quill');

  await ui.button('Not needed quill').last().click();
  await expect.poll(ui.text).toMatch(/^notes\s+Working/);
});

test("a skill's own check runs only once it is trusted", async (context) => {
  const home = makeAppHome();
  home.tool('quill');
  home.write(
    'skills/notes/.skill.yaml',
    'name: notes\ndescription: x\ndependencies:\n  - command: quill\n    verification: touch "$HOME/checked"\n',
  );
  const ui = await startApp(context, home);
  await ui.page.getByRole('searchbox').fill('quill');
  await ui.row('notes').click();
  await expect.poll(ui.text).toContain('touch "$HOME/checked"');
  expect(existsSync(join(home.dir, 'checked'))).toBe(false);

  await ui.button('Trust this skill').click();
  await expect.poll(ui.text).toMatch(/^notes\s+Working/);
  expect(existsSync(join(home.dir, 'checked'))).toBe(true);
});

test('settings reach the config, the agent and the PATH, and the diagnostic report holds no secret', async (context) => {
  // On someone's own desktop it would take over their clipboard, and on macOS add a login item.
  await needsDesktop(context);
  const home = makeAppHome({ env: { NOTES_KEY: 'secret-in-config' } });
  home.write('.skillbar/config.yaml', `# my own note\n${home.read('.skillbar/config.yaml')}`);
  home.write('.claude/settings.json', '{ "model": "opus" }\n');
  home.tool('quill', 'exit 0', 'builds');
  home.skill('notes', requires({ bins: ['quill'], env: ['NOTES_KEY'] }));
  home.skill('drafts', requires({ bins: ['nib'], env: ['DRAFTS_KEY'] }), '', 'team');
  const ui = await startApp(context, home, { env: { DRAFTS_KEY: 'secret-in-environment' } });
  await ui.button('Settings').click();
  const add = async (form: string, fields: Record<string, string>) => {
    for (const [name, value] of Object.entries(fields))
      await ui.page.getByRole('form', { name: form }).getByLabel(name).fill(value);
    await ui.page.keyboard.press('Enter');
  };
  const toggle = (name: RegExp) => ui.page.getByRole('switch', { name }).click();

  await add('Tool paths', { Tool: 'quill', Path: '~/builds/quill' });
  await expect.poll(ui.headline).toBe('Nothing needs attention');
  await add('Skill folders', { Path: '~/taem' });
  const error = () => ui.page.getByRole('form', { name: 'Skill folders' }).getByRole('alert').innerText();
  await expect.poll(error).toBe('There is nothing at ~/taem. Check the spelling, or use Browse.');
  await add('Skill folders', { Path: 'team' });
  await expect.poll(error).toContain('Give a full path');
  await add('Skill folders', { Path: '~/team' });
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  expect(home.read('.skillbar/config.yaml')).toContain('# my own note');

  await toggle(/Start at login/);
  await expect.poll(() => home.read('.config/autostart/skillbar.desktop')).toContain('--at-login');
  await toggle(/Put skillbar on the PATH/);
  const list = () =>
    execa(join(home.dir, '.local/bin/skillbar'), ['list'], {
      env: home.env,
      extendEnv: false,
      cwd: home.dir,
    });
  await expect.poll(async () => (await list()).stdout).toContain('drafts');

  await toggle(/Claude Code/);
  await expect.poll(ui.text).toContain('SessionStart');
  expect(home.read('.claude/settings.json')).not.toContain('SessionStart');
  await ui.button('Make this change').click();
  await ui.button('Done').click();
  await ui.page.getByRole('switch', { name: /Claude Code/, checked: true }).waitFor();
  expect(JSON.parse(home.read('.claude/settings.json'))).toMatchObject({
    model: 'opus',
    hooks: { SessionStart: [{}] },
  });

  await ui.button('Copy a diagnostic report').click();
  await expect.poll(ui.text).toContain('Copied');
  const report = await ui.app.evaluate(({ clipboard }) => clipboard.readText());
  expect(report).toContain('command nib missing');
  expect(report).not.toContain('secret-in');
  expect(report).not.toContain(home.dir);
});

test("it speaks the system's language, until another is chosen", async (context) => {
  needs(context, process.platform === 'linux', 'Linux, where a variable sets the language');
  const home = makeAppHome();
  home.skill('notes', requires({ bins: ['quill'] }));
  const ui = await startApp(context, home, { env: { LANGUAGE: 'zh_CN', LANG: 'zh_CN.UTF-8' } });
  await expect.poll(ui.headline).toBe('1 个技能需要处理');
  await ui.request('settings:change', { language: 'ja' });
  await expect.poll(ui.headline).toBe('1 件のスキルに対応が必要です');
});
