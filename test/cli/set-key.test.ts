import { existsSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { switchFor, switchOn } from '../../src/core/install/keys/agent-setting.ts';
import { planKey } from '../../src/core/install/keys/key-targets.ts';
import { setKey } from '../../src/core/install/keys/write-key.ts';
import { scan } from '../../src/core/scan.ts';
import { CLI, makeHome, requires } from '../support/home.ts';
import { needs } from '../support/needs.ts';
import { inTerminal } from '../support/terminal.ts';
import { filesHolding, treeOf } from '../support/tree.ts';

const SECRET = 'hunter2 \'$HOME" #1';

function makeUser(name = 'SHOP_TOKEN') {
  const home = makeHome();
  home.write('.openclaw/openclaw.json', '{}');
  home.write('.codex/config.toml', '');
  home.write('.claude/settings.json', '{\n  "model": "x"\n}\n');
  for (const folder of ['.agents/skills', '.claude/skills'])
    home.skill('shop', requires({ env: [name] }), '', folder);
  const statuses = async () =>
    JSON.parse((await home.cli(['health', '--json'])).stdout)
      .skills.filter((row) => row.name === 'shop')
      .map((row) => row.status);
  const holding = (text: string) => filesHolding(home.dir, text);
  const set = (value: string, ...args: string[]) =>
    home.cli(['set-key', name, '--yes', ...args], { input: value });
  const sh = async (script: string) =>
    (await execa('/bin/sh', ['-ec', script], { cwd: home.dir, env: home.env, extendEnv: false })).stdout;
  return { ...home, statuses, holding, set, sh };
}

test("a key goes to each agent's own file and nowhere else, and comes out again", async () => {
  const home = makeUser();
  const set = await home.cli(['set-key', 'SHOP_TOKEN', '--yes'], { input: `${SECRET}\n` });
  expect(set).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Now ready: shop\n[^]*gateway restart/),
  });
  expect(set.stdout + set.stderr).not.toContain('hunter2');
  expect(await home.statuses()).toEqual(['ready', 'ready']);
  const files = ['.claude/settings.json', '.codex/.env', '.openclaw/.env'];
  expect(home.holding('hunter2')).toEqual(files);
  expect(files.map((file) => statSync(join(home.dir, file)).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  expect((await home.cli(['installed'])).stdout).toMatch(/^SHOP_TOKEN +key .* needed by shop\n$/);

  await home.cli(['set-key', 'SHOP_TOKEN', '--yes'], { input: 'rotated' });
  expect([home.holding('hunter2'), home.holding('rotated')]).toEqual([[], files]);

  expect((await home.cli(['unset-key', 'SHOP_TOKEN', '--yes'])).exitCode).toBe(0);
  expect(home.read('.claude/settings.json')).toBe('{\n  "model": "x"\n}\n');
  expect(existsSync(join(home.dir, '.codex/.env'))).toBe(false);
  expect(await home.statuses()).toEqual(['unavailable', 'unavailable']);
  expect((await home.cli(['installed'])).stdout).not.toContain('SHOP_TOKEN');
});

test('an agent with no file of its own gets it from a private file that the profile reads, and uninstall takes it back', async () => {
  const home = makeUser();
  home.write('.profile', 'umask 022');
  await home.cli(['set-key', 'SHOP_TOKEN', '--yes', '--agent', 'opencode'], { input: SECRET });
  const shell = await execa('/bin/sh', ['-lc', 'printenv SHOP_TOKEN'], { env: home.env, extendEnv: false });
  expect([shell.stdout, home.holding('hunter2')]).toEqual([SECRET, ['.local/state/skillbar-keys.sh']]);
  expect((await home.cli(['uninstall', 'SHOP_TOKEN', '--yes'])).exitCode).toBe(0);
  expect(home.read('.profile')).toBe('umask 022');
});

test('the prompt shows nothing of the value', async () => {
  const home = makeUser();
  const terminal = inTerminal(home, ['set-key', 'SHOP_TOKEN', '--agent', 'codex']);
  await terminal.waitFor('Write it?');
  terminal.type('y\r');
  await terminal.waitFor('it is not shown');
  terminal.type('hunter2\r');
  expect(await terminal.exit).toEqual({ code: 0 });
  expect(terminal.raw()).not.toContain('hunter2');
  expect(home.holding('hunter2')).toEqual(['.codex/.env']);
});

test.each([
  [['SHOP_TOKEN=hunter2', '--yes'], '', 'ERR_KEY_INVALID'],
  [['SHOP_TOKEN', 'hunter2', '--yes'], '', 'ERR_KEY_INVALID'],
  [['SHOP_TOKEN', '--yes'], 'hunter2\nOTHER=1', 'ERR_KEY_INVALID'],
  [['SHOP_TOKEN'], 'hunter2', 'ERR_CONFIRMATION_REQUIRED'],
  [['SHOP_TOKN', '--yes'], 'hunter2', 'ERR_KEY_NOT_NEEDED'],
  [['DATABASE_URL', '--yes', '--agent', 'openclaw'], 'hunter2', 'ERR_KEY_WITHHELD'],
])('%j writes nothing', async (args, input, code) => {
  const home = makeUser();
  const { exitCode, stderr } = await home.cli(['set-key', ...args], { input });
  expect([exitCode, stderr.includes(code), stderr.includes('hunter2')]).toEqual([1, true, false]);
  expect(home.holding('hunter2')).toEqual([]);
});

test('one file that cannot take the key stops all of them', async () => {
  const home = makeUser();
  home.write('.claude/settings.json', '{ "model": "x", }');
  const { stderr } = await home.cli(['set-key', 'SHOP_TOKEN', '--yes'], { input: SECRET });
  expect(stderr).toMatch(/ERR_AGENT_CONFIG_INVALID: .*settings\.json/);
  expect(home.holding('hunter2')).toEqual([]);
});

test('no copy of a key outlasts it, through a connection or a kill', async () => {
  const home = makeUser();
  await home.set('hunter2');
  await home.cli(['connect', 'claude', '--yes']);
  await home.cli(['unset-key', 'SHOP_TOKEN', '--yes']);
  expect(home.holding('hunter2')).toEqual([]);

  const killer = join(import.meta.dirname, '../core/install/kill-before.cjs');
  const env = { NODE_OPTIONS: `--require "${killer}"`, KILL_BEFORE: 'rename .env.skillbar-new' };
  await home.cli(['set-key', 'SHOP_TOKEN', '--yes', '--agent', 'codex'], { input: 'hunter2', env });
  expect(home.holding('hunter2')).toEqual(['.codex/.env.skillbar-new']);
  // Waiting for it to go stale is tested with the lock.
  rmSync(join(home.dir, '.codex/.env.lock'), { recursive: true });
  await home.cli(['list']);
  expect(home.holding('hunter2')).toEqual([]);
});

test("the user's own key is replaced only for an agent that is named, and no undo deletes it", async () => {
  const home = makeUser();
  home.write('.openclaw/.env', 'SHOP_TOKEN=working\n');
  expect((await home.set('hunter2')).stderr).toContain('OpenClaw has its own SHOP_TOKEN, which stays');
  expect(home.holding('hunter2')).toEqual(['.claude/settings.json', '.codex/.env']);
  home.write('.codex/.env', 'SHOP_TOKEN=rotated\n');
  expect((await home.cli(['uninstall', 'SHOP_TOKEN', '--yes'])).stdout).toContain(
    'Kept SHOP_TOKEN in ~/.codex/.env',
  );
  await home.cli(['unset-key', 'SHOP_TOKEN', '--yes']);
  expect(['hunter2', 'TOKEN=working', 'TOKEN=rotated'].map(home.holding)).toEqual([
    [],
    ['.openclaw/.env'],
    ['.codex/.env'],
  ]);

  await home.set('hunter2', '--agent', 'openclaw');
  await home.cli(['uninstall', 'SHOP_TOKEN', '--yes']);
  expect(home.read('.openclaw/.env')).toBe('SHOP_TOKEN=hunter2\n');
  await home.cli(['unset-key', 'SHOP_TOKEN', '--yes', '--agent', 'codex']);
  expect(home.holding('TOKEN=rotated')).toEqual([]);
});

test('a new value, and its removal, reach the files for which no skill asks, and those of an earlier shell', async () => {
  const home = makeUser('OTHER_TOKEN');
  const run = (input: string, ...args: string[]) => home.cli([...args, 'SHOP_TOKEN', '--yes'], { input });
  for (const agent of ['codex', 'opencode']) await run('hunter2', 'set-key', '--agent', agent);
  home.env.SHELL = home.tool('fish', 'exec /bin/sh "$@"');
  await run('rotated', 'set-key');
  expect(['hunter2', 'rotated'].map(home.holding)).toEqual([
    [],
    ['.codex/.env', '.local/state/skillbar-keys.sh'],
  ]);
  await run('', 'unset-key');
  expect([home.holding('rotated'), existsSync(join(home.dir, '.profile'))]).toEqual([[], false]);
});

test.for(['unset-key', 'uninstall'])(
  "%s gives back the user's placeholders, comments and empty objects",
  async (undo) => {
    const home = makeUser();
    const files = {
      '.codex/.env': 'export SHOP_TOKEN= # from the admin page\nB=1\n',
      '.openclaw/.env': 'SHOP_TOKEN="YOUR_KEY_HERE"\n',
      '.claude/settings.json': '{\n  "env": {},\n  "model": "x"\n}\n',
    };
    for (const [path, text] of Object.entries(files)) home.write(path, text);
    for (const value of ['first', 'hunter2']) await home.set(value);
    expect(home.read('.codex/.env')).toBe('export SHOP_TOKEN=hunter2 # from the admin page\nB=1\n');
    await home.cli([undo, 'SHOP_TOKEN', '--yes']);
    await home.cli(['unset-key', 'SHOP_TOKEN', '--yes']);
    expect(Object.keys(files).map(home.read)).toEqual(Object.values(files));
  },
);

test('a key that the user writes while the prompt waits is kept', async () => {
  const home = makeUser();
  const scanned = await scan(home.session({ dirs: [], agent: 'codex' }));
  const plan = await planKey(scanned, 'SHOP_TOKEN');
  home.write('.codex/.env', 'SHOP_TOKEN=mine\n');
  await expect(setKey(scanned, plan, 'hunter2')).rejects.toMatchObject({ code: 'ERR_FILE_CHANGED' });
  expect(home.read('.codex/.env')).toBe('SHOP_TOKEN=mine\n');
});

test("two agents' links to one file share Skillbar's key", async () => {
  const home = makeUser('OTHER_TOKEN');
  home.write('keys', 'A=1\n');
  for (const agent of ['codex', 'openclaw']) {
    symlinkSync('../keys', join(home.dir, `.${agent}/.env`));
    await home.cli(['set-key', 'SHOP_TOKEN', '--yes', '--agent', agent], { input: `for-${agent}` });
  }
  await home.cli(['uninstall', '--all', '--yes']);
  expect(home.read('keys')).toBe('A=1\n');
});

test('the ~/.env that Gemini CLI reads is not hidden by a new file', async () => {
  const home = makeUser();
  home.write('.gemini/settings.json', '{}');
  home.write('.env', 'GEMINI_API_KEY=mine\n');
  await home.set('hunter2', '--agent', 'gemini');
  expect(home.holding('hunter2')).toEqual(['.env']);
});

test('a read-only profile is named, with the line that the user can add', async () => {
  const home = makeUser();
  home.write('.profile', 'umask 022\n', 0o444);
  // Root may write any file.
  const asUser = process.getuid?.() === 0 ? 'setpriv --bounding-set=-dac_override' : '';
  const set = () =>
    home.sh(
      `echo hunter2 | ${asUser} '${process.execPath}' '${CLI}' set-key SHOP_TOKEN --yes --agent opencode 2>&1 || true`,
    );
  const [, line] = /profile is read-only.\n.*try again: (.*)/.exec(await set()) ?? [];
  expect([line, home.holding('hunter2')]).toEqual([expect.stringContaining('skillbar-keys.sh'), []]);
  rmSync(join(home.dir, '.profile'));
  home.write('.profile', `${line}\n`, 0o444);
  expect(await set()).toContain('SHOP_TOKEN is written');
});

test('git is kept from a new key file, and a profile that it tracks gets no key', async (context) => {
  needs(context, existsSync('/usr/bin/git'), 'git');
  const home = makeUser();
  home.write('.profile', 'umask 022\n');
  const dotfiles = 'git --git-dir=.dotfiles --work-tree=.';
  await home.sh(`git init -q .codex; git init -q --bare .dotfiles; ${dotfiles} add .profile`);
  const excluded = () => ['.codex/.git', '.dotfiles'].map((folder) => home.read(`${folder}/info/exclude`));
  const before = excluded();
  for (const agent of ['codex', 'opencode'])
    expect((await home.set('hunter2', '--agent', agent)).exitCode).toBe(0);
  const staged = await home.sh(
    `git -C .codex add -A; git -C .codex diff --cached; ${dotfiles} add .profile .local; ${dotfiles} diff --cached`,
  );
  expect([staged.includes('keys.sh'), staged.includes('hunter2')]).toEqual([true, false]);
  await home.cli(['unset-key', 'SHOP_TOKEN', '--yes']);
  expect([excluded(), home.read('.profile')]).toEqual([before, 'umask 022\n']);
});

test.for([
  ['a repository', 'git init -q .claude; git -C .claude add settings.json'],
  [
    'a bare repository',
    'git init -q --bare .cfg; git --git-dir=.cfg --work-tree=. add .claude/settings.json',
  ],
])('a file that %s tracks is refused, with a way out that works', async ([, script], context) => {
  needs(context, existsSync('/usr/bin/git'), 'git');
  const home = makeUser();
  await home.sh(script!);
  const { stderr } = await home.set('hunter2');
  expect([stderr, home.holding('hunter2')]).toEqual([expect.stringContaining('ERR_KEY_IN_GIT'), []]);
  await home.sh(/`(git .*)`/.exec(stderr)![1]!);
  expect((await home.set('hunter2')).exitCode).toBe(0);
});

test('a key that the agent would sign in with takes --agent-login', async () => {
  const home = makeUser('ANTHROPIC_API_KEY');
  for (const agent of ['claude', 'cursor']) {
    const { exitCode, stderr } = await home.set('hunter2', '--agent', agent);
    expect([exitCode, stderr]).toEqual([
      1,
      expect.stringMatching(/ERR_KEY_AGENT_LOGIN[^]*Claude Code.*paying.*--agent-login/),
    ]);
  }
  expect(home.holding('hunter2')).toEqual([]);
  await home.set('hunter2', '--agent', 'claude', '--agent-login');
  expect(home.holding('hunter2')).toEqual(['.claude/settings.json']);
});

test.for<[string, string, (home: ReturnType<typeof makeUser>) => unknown, RegExp]>([
  [
    'a UTF-16 file',
    'codex',
    (home) => home.write('.codex/.env', Buffer.from('\ufeffA=1\n', 'utf16le')),
    /NOT_IN_EFFECT.*UTF-16/,
  ],
  [
    "a project's override",
    'claude',
    (home) => home.write('work/.claude/settings.local.json', '{"env":{"SHOP_TOKEN":"old"}}'),
    /NOT_IN_EFFECT: ~\/work\/.claude\/settings.local.json sets/,
  ],
  [
    'an older export',
    'opencode',
    (home) => [(home.env.SHELL = '/bin/bash'), home.write('.bashrc', 'export SHOP_TOKEN=old\n')],
    /NOT_IN_EFFECT: ~\/.bashrc sets/,
  ],
  [
    'an inherited value',
    'openclaw',
    (home) => (home.env.SHOP_TOKEN = 'old'),
    /NOT_IN_EFFECT: Your shell exports another/,
  ],
  [
    'a dangling link',
    'codex',
    (home) => symlinkSync('/gone/env', join(home.dir, '.codex/.env')),
    /WRITE_FAILED.*is a link/,
  ],
  ['a FIFO', 'codex', (home) => home.sh('mkfifo .codex/.env'), /WRITE_FAILED.*not a regular file/],
])('%s is named as the cause, and nothing changes', async ([, agent, prepare, cause]) => {
  const home = makeUser();
  home.write('work/README', '');
  await prepare(home);
  const contents = () => JSON.stringify(treeOf(home.dir, /^\.skillbar/));
  const before = contents();
  const args = ['set-key', 'SHOP_TOKEN', '--yes', '--agent', agent];
  const { exitCode, stderr } = await home.cli(args, { input: 'hunter2', cwd: join(home.dir, 'work') });
  expect([exitCode, stderr, contents()]).toEqual([1, expect.stringMatching(cause), before]);
});

test.each(['{ // mine\n  voice: { enabled: false },\n}\n', '{ // mine\n  port: 0x10,\n}\n'])(
  "a switch of OpenClaw's is turned on, and back, in %j",
  async (text) => {
    const home = makeHome();
    home.write('.openclaw/openclaw.json', text);
    home.skill('voice', requires({ config: ['voice.enabled'] }));
    const scanned = await scan(home.session());
    expect(switchFor(scanned.host, 'channels.slack')).toBeUndefined();
    await switchOn(scanned, 'voice.enabled', ['voice']);
    expect((await home.health()).skills[0].status).toBe('ready');
    await home.cli(['uninstall', 'voice.enabled', '--yes']);
    expect(home.read('.openclaw/openclaw.json')).toBe(text);
  },
);
