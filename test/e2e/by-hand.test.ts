// What no package manager supplies: a key, a login, a skill's own file, and a tool that only the user can find.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { needsDesktop, notificationsOf, pickFile } from './desktop.ts';

const KEY = 'tk-7f3a9c1e55d04b2a';

test('a typed key reaches its agent, is in no other file, report or message, and is taken back', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  const settings = '{ "model": "opus" }\n';
  home.write('.claude/settings.json', settings);
  home.skill('boards', requires({ env: ['TRELLO_TOKEN'] }), '', '.claude/skills');
  const ui = await startApp(context, home);
  let printed = '';
  for (const stream of [ui.app.process().stdout, ui.app.process().stderr])
    stream?.on('data', (data) => (printed += data));
  ui.page.on('console', (message) => (printed += message.text()));
  await ui.page.evaluate(`window.heard = [];
    for (const event of ['pulse', 'overview', 'jobs', 'output', 'frame', 'navigate']) skillbar.on(event, (payload) => heard.push(payload))`);
  const filesWithKey = () =>
    readdirSync(home.dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((file) =>
        (['utf8', 'utf16le'] as const).some((encoding) => readFileSync(file).includes(KEY, 0, encoding)),
      )
      .map((file) => relative(home.dir, file));

  await ui.button('Add key boards').click();
  await expect.poll(ui.text).toMatch(/Get a key[^]*~\/\.claude\/settings\.json, for Claude Code/);
  const field = ui.page.getByLabel('TRELLO_TOKEN', { exact: true });
  expect(await field.getAttribute('type')).toBe('password');
  await ui.page.keyboard.type(KEY);
  expect(await ui.page.content()).not.toContain(KEY);
  await ui.page.keyboard.press('Enter');
  await expect.poll(ui.text).toContain('boards now works.');
  expect(JSON.parse(home.read('.claude/settings.json'))).toEqual({
    model: 'opus',
    env: { TRELLO_TOKEN: KEY },
  });

  const need = 'env:TRELLO_TOKEN';
  const changes = await ui.request('changes:read');
  const answers = [
    changes,
    await ui.request('changes:offer', { id: changes.value[0].id }),
    await ui.request('skill:read', { id: join(home.dir, '.claude/skills/boards/SKILL.md') }),
    await ui.request('key:offer', { need }),
    await ui.request('key:set', { need, value: KEY }),
    await ui.request('key:set', { need, value: `${KEY}\0` }),
    await ui.request('key:set', { need: 'env:NOT_NEEDED', value: KEY }),
    await ui.request('settings:read'),
    await ui.request('agents:offer', { agent: 'claude', connect: true }),
    await ui.request('copy:diagnostics'),
    await ui.app.evaluate(({ clipboard }) => clipboard.readText()),
  ];
  expect(JSON.stringify(answers)).not.toContain(KEY);
  expect(filesWithKey()).toEqual(['.claude/settings.json']);

  await ui.button('Changes').click();
  await ui.button('Undo TRELLO_TOKEN').click();
  await ui.button('Undo').click();
  await expect.poll(ui.headline).toBe('1 skill needs attention');
  await expect.poll(ui.text).toContain('Done');
  expect(home.read('.claude/settings.json')).toBe(settings);
  await ui.rescan();
  expect(await notificationsOf('TRELLO_TOKEN')).toEqual([]);
  const heard = await ui.page.evaluate<string>('JSON.stringify(heard)');
  expect(heard).toContain('TRELLO_TOKEN');
  await ui.quit();
  expect(heard + printed).not.toContain(KEY);
  expect(filesWithKey()).toEqual([]);
});

test("a key that the agent would sign in with takes the user's consent", async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  home.write('.claude/settings.json', '{}\n');
  home.skill('builder', requires({ env: ['ANTHROPIC_API_KEY'] }), '', '.claude/skills');
  const ui = await startApp(context, home);
  await ui.button('Add key builder').click();
  await expect.poll(ui.text).toMatch(/Claude Code would also sign in with ANTHROPIC_API_KEY.*paying/);
  const field = ui.page.getByLabel('ANTHROPIC_API_KEY', { exact: true });
  expect(await field.count()).toBe(0);
  const refused = await ui.request('key:set', { need: 'env:ANTHROPIC_API_KEY', value: KEY });
  expect([JSON.stringify(refused), home.read('.claude/settings.json')]).toEqual([
    expect.stringContaining('ERR_KEY_AGENT_LOGIN'),
    '{}\n',
  ]);
  await ui.page.getByLabel('I understand, and allow it').check();
  await field.fill(KEY);
  await ui.screenshot('agent-login');
  await field.press('Enter');
  await expect.poll(() => home.read('.claude/settings.json')).toContain(KEY);
});

test('a tool with no recipe is located, a file that is no program is refused, its PATH is fixed, and Changes takes it back', async (context) => {
  await needsDesktop(context);
  const home = makeAppHome();
  home.write('.claude/settings.json', '{}');
  home.skill('notes', requires({ bins: ['quill'] }), '', '.claude/skills');
  const ui = await startApp(context, home);
  await ui.button('Locate notes').click();
  await pickFile(home.write('builds/readme.txt', 'not a program'));
  await expect.poll(ui.text).toContain('~/builds/readme.txt is not a program that you can run.');

  const tool = home.tool('quill', 'exit 0', 'builds');
  await ui.button('Locate notes').click();
  await pickFile(tool);
  await expect.poll(ui.text).toMatch(/One more step[^]*quill is at ~\/builds\/quill/);
  expect(parse(home.read('.skillbar/config.yaml')).toolPaths).toEqual({ quill: tool });

  await ui.button('Fix PATH').click();
  await expect.poll(ui.text).toContain('notes now works.');
  expect(home.read('.profile')).toContain('builds');
  await ui.button('Close').click();

  await ui.button('Changes').click();
  await ui.button('Undo quill').click();
  await expect.poll(() => home.read('.skillbar/config.yaml')).not.toContain('quill');
});

test("a skill's file is repaired in one click and restored, and a tool is signed in through the terminal", async (context) => {
  const home = makeAppHome();
  home.skill('report', {}, 'Run this:\n\n```bash\n./bin/report.sh\n```');
  const script = home.write('skills/report/bin/report.sh', '#!/bin/sh\necho done\n');
  home.skill('issues', requires({ bins: ['gh'] }), '```bash\ngh issue view 12\n```');
  home.tool(
    'gh',
    `case "$*" in
    --version) echo gh version 2.60.0 ;;
    "auth login") printf 'Code: '; read -r code; mkdir -p ~/.config/gh; echo "$code" > ~/.config/gh/hosts.yml ;;
    *) test -e ~/.config/gh/hosts.yml || { echo 'You are not logged into any GitHub hosts.' >&2; exit 1; } ;;
  esac`,
  );
  const ui = await startApp(context, home);
  await ui.button('Sign in issues').waitFor();
  await ui.screenshot('repair');
  await ui.button('Fix report').click();
  await expect.poll(ui.text).toContain('report now works.');
  expect(statSync(script).mode & 0o100).toBe(0o100);
  await ui.button('Close').click();

  await ui.button('Sign in issues').click();
  await expect.poll(ui.terminal).toMatch(/^Code:/m);
  await ui.page.keyboard.type('1234\n');
  await expect.poll(ui.text).toContain('issues now works.');
  await ui.button('Close').click();

  await ui.button('Changes').click();
  await ui.button(/^Undo .*report\.sh$/).click();
  await expect.poll(ui.text).toContain('This breaks report.');
  await ui.button('Undo').click();
  await expect.poll(() => statSync(script).mode & 0o777).toBe(0o644);
});
