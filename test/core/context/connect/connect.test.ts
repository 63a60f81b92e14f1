import { existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import JSON5 from 'json5';
import { describe, expect, test } from 'vitest';
import { HOOKED_AGENTS } from '../../../../src/core/context/inventory/hook-output.ts';
import { english } from '../../../../src/core/messages/speaker.ts';
import type { AgentId } from '../../../../src/core/agents/agent.ts';
import {
  agentStatuses,
  applyConnection,
  planConnection,
} from '../../../../src/core/context/connect/connect.ts';
import { scan } from '../../../../src/core/scan.ts';
import { makeHome } from '../../../support/home.ts';
import { filesHolding } from '../../../support/tree.ts';

const FILES: Record<string, string> = {
  openclaw: '.openclaw/openclaw.json',
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  cursor: '.cursor/hooks.json',
  opencode: '.config/opencode/opencode.json',
  copilot: '.copilot/hooks/skillbar.json',
};

const USERS =
  '{\n    // hunter2 in a comment\n    "hooks": {},\n    "pin": 4821,\n    "token": "hunter2"\n}\n';

async function setUp() {
  const home = makeHome();
  const scanned = await scan(home.session({ dirs: [] }));
  const change = async (agent: AgentId, action: 'connect' | 'disconnect') => {
    const planned = await planConnection(scanned, agent, action);
    await applyConnection(scanned, planned);
    return english(planned);
  };
  const status = (agent: AgentId) => english(agentStatuses(scanned)).find((each) => each.agent === agent);
  return { home, scanned, change, status };
}

describe.for(HOOKED_AGENTS)('%s', (agent) => {
  const file = FILES[agent];

  test("the user's file is kept, neither copied nor shown, and comes back byte for byte", async () => {
    const { home, change, status } = await setUp();
    const path = home.write(file, USERS, 0o640);
    expect(status(agent)).toMatchObject({ found: true, connected: false });

    const connected = await change(agent, 'connect');
    expect(JSON5.parse(home.read(file))).toMatchObject(JSON5.parse(USERS));
    expect(home.read(file)).toContain('// hunter2 in a comment');
    expect(statSync(path).mode & 0o777).toBe(0o640);
    expect(filesHolding(home.dir, 'hunter2')).toEqual([file]);
    expect(JSON.stringify(connected.files.map(({ diff }) => diff))).not.toMatch(/hunter2|\b4821\b/);
    expect(connected.files.at(-1)?.diff).toMatch(/^\+.*skillbar/m);
    expect(status(agent)?.connected).toBe(true);
    expect((await change(agent, 'connect')).files).toEqual([]);

    await change(agent, 'disconnect');
    expect(home.read(file)).toBe(USERS);
    expect(readdirSync(dirname(path))).toHaveLength(1);
    expect((await change(agent, 'disconnect')).files).toEqual([]);
  });

  test('what it created is removed again', async () => {
    const { home, change } = await setUp();
    await change(agent, 'connect');
    const folder = join(home.dir, dirname(file).replace('/hooks', ''));
    expect(home.read(join(folder, 'skills/skill-health/SKILL.md'))).toContain(process.execPath);
    await change(agent, 'disconnect');
    expect(existsSync(folder)).toBe(false);
  });

  test.for(['{\n"token": hunter2 }', '[]', '{"hooks": 1, "instructions": 1}'])(
    '%j is left alone',
    async (text) => {
      const { home, change, status } = await setUp();
      const path = home.write(file, text);
      await expect(change(agent, 'connect')).rejects.toMatchObject({ code: 'ERR_AGENT_CONFIG_INVALID' });
      expect(status(agent)?.notes[0]).toMatch(/:[12]: (?!.*hunter2)/);
      expect(home.read(file)).toBe(text);
      expect(readdirSync(dirname(path))).toHaveLength(1);
    },
  );
});

test("the user's hooks keep their place, and their later edits survive a disconnect", async () => {
  const { home, change } = await setUp();
  const theirs = { matcher: 'startup', hooks: [{ type: 'command', command: 'echo hunter2' }] };
  home.write(FILES.claude, JSON.stringify({ hooks: { SessionStart: [theirs] } }));
  const { files } = await change('claude', 'connect');
  expect(files.at(-1)?.diff).not.toContain('hunter2');
  const settings = JSON.parse(home.read(FILES.claude));
  expect(settings.hooks.SessionStart).toEqual([theirs, expect.anything()]);

  home.write(FILES.claude, JSON.stringify({ ...settings, model: 'other' }, null, 2));
  await change('claude', 'disconnect');
  expect(home.read(FILES.claude)).toBe(
    JSON.stringify({ hooks: { SessionStart: [theirs] }, model: 'other' }, null, 2),
  );
});

test("the user's empty objects and lists outlast a disconnect, also after the agent has rewritten the file", async () => {
  const { home, change } = await setUp();
  for (const hooks of [{}, { SessionStart: [] }]) {
    home.write(FILES.claude, JSON.stringify({ hooks }));
    await change('claude', 'connect');
    home.write(FILES.claude, JSON.stringify({ ...JSON.parse(home.read(FILES.claude)), model: 'x' }, null, 2));
    await change('claude', 'disconnect');
    expect(home.read(FILES.claude)).toBe(JSON.stringify({ hooks, model: 'x' }, null, 2));
  }
});

test("a command that the user has chained to Skillbar's hook outlasts a disconnect", async () => {
  const { home, change, status } = await setUp();
  await change('claude', 'connect');
  home.write(FILES.claude, home.read(FILES.claude).replace('|| true"', '|| true; say hello"'));
  await change('claude', 'disconnect');
  expect(home.read(FILES.claude).match(/"command": ".*"/g)).toEqual(['"command": "true; say hello"']);
  expect(status('claude')?.connected).toBe(false);
});

test('a hook of a Skillbar that has moved is reported, and mended in place', async () => {
  const { home, change, status } = await setUp();
  const old = { type: 'command', command: '/old/node /old/skillbar.cjs context --hook codex', timeout: 7 };
  home.write(FILES.codex, JSON.stringify({ hooks: { SessionStart: [{ hooks: [old] }] } }));
  expect(status('codex')).toMatchObject({
    connected: true,
    notes: [expect.stringContaining('moved'), expect.stringContaining('trust')],
  });
  await change('codex', 'connect');
  expect(JSON.parse(home.read(FILES.codex)).hooks.SessionStart).toEqual([
    { hooks: [{ ...old, command: expect.stringContaining(process.execPath) }] },
  ]);
});

test('a file that changed after it was shown is not written', async () => {
  const { home, scanned } = await setUp();
  home.write(FILES.gemini, '{"token": "one"}');
  const shown = await planConnection(scanned, 'gemini', 'connect');
  home.write(FILES.gemini, '{"token": "two"}');
  await expect(applyConnection(scanned, shown)).rejects.toMatchObject({ code: 'ERR_FILE_CHANGED' });
  expect(readdirSync(join(home.dir, '.gemini'))).toEqual(['settings.json']);
  expect(home.read(FILES.gemini)).toBe('{"token": "two"}');
});

test('when the settings cannot be written, nothing stays changed', async () => {
  const { home, change } = await setUp();
  mkdirSync(`${home.write(FILES.claude, '{}')}.skillbar-new/in-the-way`, { recursive: true });
  await expect(change('claude', 'connect')).rejects.toMatchObject({ code: 'ERR_WRITE_FAILED' });
  expect(home.read(FILES.claude)).toBe('{}');
  expect(existsSync(join(home.dir, '.claude/skills'))).toBe(false);
});

test("a linked settings file stays a link, and the user's own skill-health stays theirs", async () => {
  const { home, change } = await setUp();
  const own = home.skill('skill-health', {}, 'Mine', '.claude/skills');
  symlinkSync(home.write('dotfiles/claude.json', '{}\n'), join(home.dir, FILES.claude));
  await change('claude', 'connect');
  expect(home.read('dotfiles/claude.json')).toContain('--hook claude');
  await change('claude', 'disconnect');
  expect(lstatSync(join(home.dir, FILES.claude)).isSymbolicLink()).toBe(true);
  expect(home.read(own)).toContain('Mine');
});

test("OpenClaw's other hooks are neither switched off nor on", async () => {
  const { home, change, status } = await setUp();
  const loadsAll = '{ hooks: { internal: { enabled: true } } }';
  home.write(FILES.openclaw, loadsAll);
  await change('openclaw', 'connect');
  expect(JSON5.parse(home.read(FILES.openclaw)).hooks).toEqual(JSON5.parse(loadsAll).hooks);
  expect(status('openclaw')?.connected).toBe(true);

  home.write(FILES.openclaw, loadsAll.replace('true', 'false'));
  expect((await change('openclaw', 'connect')).notes[0]).toContain('hooks.internal.enabled is false');
  expect(JSON5.parse(home.read(FILES.openclaw)).hooks.internal.enabled).toBe(false);
});

test("OpenCode's list of instructions is added to, in whichever file holds it", async () => {
  const { home, change } = await setUp();
  home.write('.config/opencode/opencode.jsonc', '{ "theme": "x", }');
  home.write(FILES.opencode, '{ "instructions": ["mine.md"] }');
  await change('opencode', 'connect');
  const [mine, ours] = JSON.parse(home.read(FILES.opencode)).instructions;
  expect(mine).toBe('mine.md');
  expect(home.read(ours)).toMatch(/^Total Skills: /);
});
