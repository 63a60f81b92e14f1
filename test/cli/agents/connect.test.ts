import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { makeHome, requires, ROOT } from '../../support/home.ts';
import { inTerminal } from '../../support/terminal.ts';

test('with no terminal, or with --dry-run, it shows the change and makes none', async () => {
  const home = makeHome();
  home.write('.claude/settings.json', '{}');
  const unasked = await home.cli(['connect', 'claude']);
  expect(unasked.exitCode).toBe(1);
  expect(unasked.stdout).toMatch(/^\+.*context --hook claude/m);
  expect(unasked.stderr).toContain('--yes');

  const dry = await home.cli(['connect', 'Claude Code', '--dry-run', '--json']);
  expect(JSON.parse(dry.stdout)).toMatchObject({ agent: 'claude', changed: false });
  expect(readdirSync(join(home.dir, '.claude'))).toEqual(['settings.json']);
  expect(home.read('.claude/settings.json')).toBe('{}');
});

test('in a terminal it asks', async () => {
  const home = makeHome();
  const codex = async () =>
    JSON.parse((await home.cli(['connect', '--json'])).stdout).agents.find(
      ({ agent }: { agent: string }) => agent === 'codex',
    );
  for (const [answer, connected] of [
    ['n', false],
    ['y', true],
  ] as const) {
    const terminal = inTerminal(home, ['connect', 'codex']);
    await terminal.waitFor('Connect Codex? [y/N]');
    terminal.type(`${answer}\r`);
    expect((await terminal.exit).code).toBe(connected ? 0 : 1);
    expect(await codex()).toMatchObject({ connected });
  }
  expect((await codex()).notes).toEqual([expect.stringContaining('trust the hook')]);
});

test("OpenCode's file follows the machine, and not a scan of other folders", async () => {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['memo-tool'] }), '', '.config/opencode/skills');
  await home.cli(['connect', 'opencode', '--yes']);
  const [file] = JSON.parse(home.read('.config/opencode/opencode.json')).instructions;
  expect(home.read(file)).toContain('[unavailable] notes: memo-tool is missing');

  home.tool('memo-tool');
  await home.cli(['context', '--dir', home.skills]);
  expect(home.read(file)).toContain('[unavailable] notes');
  await home.cli(['context']);
  expect(home.read(file)).toContain('[ready] notes');
});

test('the skills that it adds are ready with no skillbar on PATH, and name a command that works', async () => {
  const home = makeHome();
  await home.cli(['connect', 'gemini', '--yes']);
  const line = /in its place:\s+`(.+)`/.exec(home.read('.gemini/skills/skill-health/SKILL.md'))?.[1];
  const { stdout } = await execa('/bin/sh', ['-c', `${line} context --agent gemini`], {
    env: home.env,
    extendEnv: false,
    cwd: home.dir,
  });
  expect(stdout).toContain('[ready] skill-health, skillbar');

  const bare = makeHome();
  const originals = await bare.cli(['context', '--dir', join(ROOT, 'skills')], {
    env: { PATH: bare.bin, SHELL: bare.tool('no-shell') },
  });
  expect(originals.stdout).toContain('[ready] skillbar: ');
  expect(originals.stdout).toContain('[ready] skill-health: ');
});

test('a copy that the user has edited is kept by connect and by disconnect, which say so', async () => {
  const home = makeHome();
  await home.cli(['connect', 'claude', '--yes']);
  const copy = '.claude/skills/skillbar/SKILL.md';
  const edited = home.read(copy).replace('# Ask', 'Answer in French.\n\n# Ask');
  home.write(copy, edited);
  for (const action of ['connect', 'disconnect']) {
    expect((await home.cli([action, 'claude', '--yes'])).stdout).toMatch(
      /You have edited .*skillbar\/SKILL.md, so it is kept/,
    );
    expect(home.read(copy)).toBe(edited);
  }
  expect(readdirSync(join(home.dir, '.claude/skills'))).toEqual(['skillbar']);
});

test("version 0.1.0's copies, which have no seal, are removed unless they were edited", async () => {
  const home = makeHome();
  const old = readFileSync(join(import.meta.dirname, 'skill-health-0.1.0.txt'), 'utf8');
  home.write('.claude/skills/skill-health/SKILL.md', old);
  home.write('.codex/skills/skill-health/SKILL.md', old.replace('Reply with', 'Answer with'));
  for (const agent of ['claude', 'codex']) await home.cli(['disconnect', agent, '--yes']);
  expect(readdirSync(join(home.dir, '.claude'))).toEqual([]);
  expect(home.read('.codex/skills/skill-health/SKILL.md')).toContain('Answer with');
});
