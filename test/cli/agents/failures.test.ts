import { cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { agentSession, TOOL_HOOK } from '../../support/agents/tool-hook.ts';
import { makeHome, requires, ROOT } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

const SKILLS = '.claude/skills';

function setUp() {
  const home = makeHome();
  home.write('.claude/settings.json', '{}');
  home.tool('npm');
  home.config({
    catalog: [{ id: 'loom', commands: ['loom'], packages: [{ manager: 'npm', name: 'loom-cli' }] }],
  });
  const json = async (...args: string[]) => JSON.parse((await home.cli([...args, '--json'])).stdout);
  const row = async (name: string) =>
    (await json('health')).skills.find((each: { name: string }) => each.name === name);
  const failures = async () => (await json('failures')).failures;
  return { home, agent: agentSession(home), json, row, failures };
}

test('a missing command is explained once a session, counted each time, and forgotten when it works', async () => {
  const { home, agent, json, failures } = setUp();
  expect(await agent.run('loom a | cat')).toMatch(
    /- loom is missing\. Fix, for the user to approve: `npm install.* loom-cli/,
  );
  expect(await agent.run('loom b')).toBe('');
  expect(await agentSession(home, 'two').run('loom')).toContain('loom is missing');
  expect(await failures()).toMatchObject([
    {
      kind: 'command',
      name: 'loom',
      agent: 'claude',
      count: 3,
      skills: [],
      state: 'missing',
      install: /loom-cli/,
    },
  ]);
  expect((await json('health')).attention).toBe(0);
  expect((await json('install-missing', 'loom', '--dry-run')).steps).toMatchObject([{ tool: 'loom' }]);

  const tool = home.tool('loom');
  expect(await failures()).toEqual([]);
  rmSync(tool);
  expect(await failures()).toEqual([]);
});

test('it says what works now, and guesses no package', async () => {
  const { home, agent } = setUp();
  home.tool('weave', 'exit 0', 'go/bin');
  home.tool('pip3');
  home.write('project/run.sh', '#!/bin/sh\n');
  home.write('project/dos.sh', '#!/usr/bin/env sh\r\n', 0o755);
  const own = agentSession(home, 'bare', { PATH: home.bin });
  expect(await own.show('pip list', 'bash: pip: command not found')).toContain('`pip3` is there');
  const told = await agent.run('weave; zorkmid; ./run.sh; ./dos.sh');
  expect(told).toContain(`weave is installed at "${home.dir}/go/bin/weave"`);
  expect(told).toContain('zorkmid is missing. Skillbar knows no package for it.');
  expect(told).toMatch(/run.sh" lacks its execute bit. It works now as an argument of `sh`. .*`chmod /);
  expect(told).toMatch(/dos.sh" has Windows line ends.*`skillbar install-missing dos.sh`/);
  await home.cli(['install-missing', 'dos.sh', '--yes']);
  expect((await agent.exec('./dos.sh')).exitCode).toBe(0);
});

test('a module is looked for where the command looked', async (context) => {
  needs(context, existsSync('/usr/bin/python3') && existsSync('/usr/bin/perl'), 'Python and Perl');
  const { home, agent, failures } = setUp();
  home.linkNode();
  await agent.exec('python3 -m venv --without-pip .venv');
  const [python] = readdirSync(join(agent.cwd, '.venv/lib'));
  home.write(`project/.venv/lib/${python}/site-packages/zorkmid.py`, '');
  home.write('project/package.json', '{ "dependencies": { "left-pad": "1" } }');
  home.write('project/tools/own.py', '');

  expect(await agent.run('python3 -c "import zorkmid"')).toContain(`"${agent.cwd}/.venv/bin/python3" has it`);
  expect(await agent.run('.venv/bin/python -c "import cv2"')).toContain(
    `opencv-python is missing in "${agent.cwd}"`,
  );
  expect(await agent.run('node -e "require(\'left-pad\')"')).toContain('Its package.json lists it');
  expect(await agent.run('perl -MLoom::Weave -e1')).toContain('Perl module Loom::Weave is missing');
  expect(await agent.run('python3 -I -c "import tools"')).toBe('');
  home.write('project/node_modules/left-pad/package.json', '{}');
  expect((await failures()).map(({ name }: { name: string }) => name)).toEqual([
    'Loom::Weave',
    'opencv-python',
    'zorkmid',
  ]);
});

test("a sign-in, a browser, a shared library and pip's refusal are each checked first", async (context) => {
  needs(context, existsSync('/sbin/ldconfig'), 'ldconfig');
  const { home, agent } = setUp();
  const signedOut = 'To get started with GitHub CLI, please run:  gh auth login';
  home.tool('gh');
  expect(await agent.show('gh pr list', signedOut)).toBe('');
  home.tool('gh', '[ "$1" = --version ] || { echo "You are not logged into any GitHub hosts" >&2; exit 1; }');
  expect(await agent.show('gh pr list', signedOut)).toMatch(/gh is signed out\. Fix.*gh auth login/);

  const browsers = '{ "browsers": [{ "name": "chromium", "revision": "1260" }] }';
  for (const name of ['playwright', 'playwright-core'])
    home.write(`project/node_modules/${name}/package.json`, '{}');
  home.write('project/node_modules/playwright-core/browsers.json', browsers);
  const noBrowser = "browserType.launch: Executable doesn't exist at /x/ms-playwright/chromium-1260/chrome";
  expect(await agent.show('node shot.js', noBrowser)).toContain('playwright lacks its browser');

  const lost = (name: string) =>
    `OSError: ${name}: cannot open shared object file: No such file or directory`;
  expect(await agent.show('./app', lost('libc.so.6'))).toBe('');
  expect(await agent.show('./app', lost('libloom.so.1'))).toContain('shared library libloom.so.1 is missing');

  home.tool('python3', 'echo []');
  expect(await agent.show('pip install x', 'error: externally-managed-environment')).toBe('');
  home.write('lib/python3.12/EXTERNALLY-MANAGED', '');
  expect(await agent.show('pip install pypdf', 'error: externally-managed-environment')).toMatch(
    /Do not use --break-system-packages[^]*Python package pypdf is missing/,
  );
});

test('an error that is only quoted, or is of another machine, gets no remark and no entry', async () => {
  const { home, agent, failures } = setUp();
  home.tool('weave');
  home.write('project/ci.log', 'bash: weave: command not found\nsh: 1: zorkmid: not found\n');
  expect(await agent.run('cat ci.log')).toBe('');
  expect(await agent.show('make', 'bash: weave: command not found')).toBe('');
  expect(await agent.show('ssh box loom', 'bash: loom: command not found')).toBe('');
  expect(await agent.show('echo x > /etc/passwd', 'bash: /etc/passwd: Permission denied')).toBe('');
  expect(await failures()).toEqual([]);
});

test("no secret of a command or its output is in any of Skillbar's files", async () => {
  const { home, failures } = setUp();
  const agent = agentSession(home, 'one', { DB_PASSWORD: 'swordfish' });
  home.write('project/.env', 'KEY= opensesame\n');
  home.write('project/note', 'letmein');
  home.skill('notes', {}, 'Use loom.', SKILLS);
  await agent.load('notes');
  const commands = [
    'loom --token ghp_a1B2c3D4e5F6g7H8 https://me:trustno1@example.com; echo printedsecret',
    '$DB_PASSWORD',
    'source .env',
    'PASSWORD= hunter2',
    '$(cat note)',
    'sk-proj-Zx81Qm20LkP7',
    'tangerine',
    'marmalade on toast',
    'true -pab;quince -h db',
    'echo gooseberry | sh',
    'zorkmid --all',
  ];
  for (const command of commands) await agent.run(command);
  expect(await failures()).toMatchObject([{ name: 'zorkmid' }, { name: 'loom' }]);
  const stored = readdirSync(join(home.dir, '.skillbar'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  expect(stored.join()).not.toMatch(
    /ghp_|trustno1|printedsecret|swordfish|opensesame|hunter2|letmein|Zx81|tangerine|marmalade|quince|gooseberry/,
  );
});

test('a skill that lacks something is told of as it loads, also when it worked a moment ago', async () => {
  const { home, agent } = setUp();
  home.skill('notes', requires({ bins: ['loom'] }), '', SKILLS);
  const tool = home.tool('loom');
  expect([await agent.load('notes'), await agent.load('notes'), await agent.load('unheard-of')]).toEqual([
    '',
    '',
    '',
  ]);
  rmSync(tool);
  expect(await agent.load('notes')).toMatch(
    /notes, which cannot work as it is: loom is missing\. Fix: `npm install/,
  );
  expect(await agent.load('notes')).toBe('');
  expect(await agentSession(home, 'two').run(`sed -n 1,50p ~/${SKILLS}/notes/SKILL.md`)).toContain(
    'loom is missing',
  );
});

test("what a skill's own script lacks becomes its need, until the script is edited", async () => {
  const { home, agent, json, row, failures } = setUp();
  home.skill('notes', {}, 'Run the script.', SKILLS);
  const script = home.write(`${SKILLS}/notes/scripts/go.pl`, '#!/bin/sh\nmake -s -f "$0.mk"\n', 0o755);
  expect((await row('notes')).status).toBe('ready');

  await agent.show(
    `${script} | zorkmid -v`,
    'make: loom: No such file or directory\nbash: zorkmid: command not found',
  );
  expect(await row('notes')).toMatchObject({
    status: 'at-risk',
    dependencies: expect.arrayContaining([
      expect.objectContaining({ name: 'loom', origin: 'observed', required: true }),
    ]),
  });
  expect((await json('health')).attention).toBe(1);
  expect(await failures()).toMatchObject([
    { name: 'zorkmid', skills: [] },
    { name: 'loom', skills: ['notes'] },
  ]);

  // The entry goes, and the need stays.
  const tool = home.tool('loom');
  expect(await failures()).toMatchObject([{ name: 'zorkmid' }]);
  rmSync(tool);
  expect((await row('notes')).status).toBe('at-risk');
  utimesSync(script, new Date(), new Date(Date.now() + 5000));
  expect((await row('notes')).status).toBe('ready');
});

test('so does a tool that the loaded skill mentions, until it is dismissed', async () => {
  const { home, agent, row, failures } = setUp();
  for (const name of ['notes', 'idle']) home.skill(name, {}, 'Some people also like loom.', SKILLS);
  home.skill('other', {}, 'Gloomy. We just convert it.', SKILLS);
  for (const name of ['notes', 'other']) await agent.load(name);
  await agent.run('loom; just');
  expect(await failures()).toMatchObject([{ name: 'just', skills: [] }, { skills: ['notes'] }]);
  expect(await agentSession(home, 'two').load('notes')).toContain('is likely to fail: loom is missing');

  await home.cli(['failures', '--clear']);
  expect([await failures(), (await row('notes')).status]).toEqual([[], 'ready']);
  await agent.run('loom');
  await home.cli(['dismiss', 'notes', 'loom']);
  expect([await failures(), (await row('notes')).status]).toEqual([[], 'ready']);
});

test("uses come from the hook and from Claude Code's own count, and none counts twice", async () => {
  const { home, agent, row } = setUp();
  for (const name of ['notes', 'drafts', 'idle']) home.skill(name, requires({ bins: ['loom'] }), '', SKILLS);
  const before = Date.now();
  await agent.load('notes');
  await agent.load('notes');
  expect((await row('notes')).uses).toBe(2);
  const lastUsedAt = Date.parse('2026-03-01T10:00:00Z');
  const skillUsage = { notes: { usageCount: 7, lastUsedAt }, drafts: { usageCount: 3, lastUsedAt } };
  home.write('.claude.json', JSON.stringify({ skillUsage }));

  const notes = await row('notes');
  expect([notes.uses, Date.parse(notes.lastUsedAt) >= before]).toEqual([7, true]);
  expect(await row('drafts')).toMatchObject({ uses: 3, lastUsedAt: '2026-03-01T10:00:00.000Z' });
  expect(await row('idle')).not.toHaveProperty('uses');
  expect((await home.cli(['health'])).stdout).toMatch(
    /notes +used today; loom.*\n.*drafts +used \d+ days ago.*\n.*idle +loom/,
  );
});

test('it exits 0 in silence on any input, and still answers with 50 MB, no disk to write to, or ten sessions', async () => {
  const { home, agent, failures } = setUp();
  const hook = (input: string, ...args: string[]) =>
    execa(process.execPath, [TOOL_HOOK, ...args], { env: home.env, extendEnv: false, input, all: true });
  const lost = JSON.stringify({ tool_input: { command: 'loom' }, error: 'sh: 1: loom: not found' });
  const inputs = ['', '{', 'null', '[1]', '\0\xff', '{"toolArgs":"{","error":7,"cwd":[]}'];
  for (const input of inputs) expect((await hook(input, 'claude')).all).toBe('');
  expect((await hook(lost, 'nobody')).all).toBe('');

  const told = await Promise.all(
    Array.from({ length: 10 }, (_, id) => agentSession(home, `s${id}`).run('loom')),
  );
  expect(told.filter((text) => text.includes('loom is missing'))).toHaveLength(10);
  expect(await failures()).toMatchObject([{ count: 10 }]);

  rmSync(join(home.dir, '.skillbar/state'), { recursive: true });
  home.write('.skillbar/state', '');
  expect(await agent.show('loom', `${'line\n'.repeat(1e7)}sh: 1: loom: not found`)).toContain(
    'loom is missing',
  );
});

test('its line succeeds when its input never ends, and after Skillbar is removed', async () => {
  const { home, agent } = setUp();
  const copy = join(home.dir, 'copy');
  for (const part of ['out/cli', 'skills', 'resources/icons'])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  await agent.exec(`${process.execPath} ${copy}/out/cli/skillbar.cjs connect claude --yes`);
  const { command } = JSON.parse(home.read('.claude/settings.json')).hooks.PreToolUse[0].hooks[0];
  expect(command).toContain(copy);
  for (const input of ['{"error":"sh: 1: loom: not found"}', '{"error":']) {
    const hook = execa('/bin/sh', ['-c', command], { env: home.env, extendEnv: false });
    hook.stdin.write(input);
    expect((await hook).stdout.includes('loom is missing')).toBe(input.endsWith('}'));
  }
  rmSync(copy, { recursive: true });
  expect(await agent.exec(command)).toMatchObject({ exitCode: 0, all: '' });
});

test('a connection of an earlier release is offered the new hooks, and several agents connect at once', async () => {
  const { home, json } = setUp();
  home.write('.codex/config.toml', '');
  expect((await json('connect', 'claude', 'codex', '--yes')).connections).toMatchObject([
    { changed: true },
    { changed: true },
  ]);
  const { SessionStart } = JSON.parse(home.read('.claude/settings.json')).hooks;
  home.write('.claude/settings.json', JSON.stringify({ hooks: { SessionStart } }));
  const claude = async () =>
    (await json('connect')).agents.find(({ agent }: { agent: string }) => agent === 'claude');
  expect(await claude()).toMatchObject({ connected: true, canUpdate: true });

  const { connections } = await json('connect', '--all', '--yes');
  expect(connections).toMatchObject([
    { agent: 'claude', changed: true },
    { agent: 'codex', changed: false },
  ]);
  expect(connections[0].files[0].diff).toMatch(/^\+.*skillbar-hook\.cjs claude/m);
  expect(await claude()).toMatchObject({ connected: true, notes: [] });
  await json('disconnect', '--all', '--yes');
  expect(home.read('.claude/settings.json')).not.toContain('skillbar');
});
