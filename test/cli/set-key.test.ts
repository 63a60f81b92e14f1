import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { switchFor, switchOn } from '../../src/core/install/keys/agent-setting.ts';
import { scan } from '../../src/core/scan.ts';
import { makeHome, requires } from '../support/home.ts';
import { inTerminal } from '../support/terminal.ts';
import { filesHolding } from '../support/tree.ts';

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
  return { ...home, statuses, holding };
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
  expect([shell.stdout, home.holding('hunter2')]).toEqual([SECRET, ['.local/state/skillbar/keys.sh']]);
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
