import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { CLI, makeHome, requires } from '../../support/home.ts';

type Home = ReturnType<typeof makeHome>;

/** Runs a line as an agent does: through a shell, knowing nothing of Skillbar's variables. */
async function runLine(home: Home, line: string, input: object = {}) {
  const { SKILLBAR_HOME: _unknown, ...env } = home.env;
  const { stdout } = await execa('/bin/sh', ['-c', line], {
    env,
    extendEnv: false,
    cwd: home.dir,
    input: JSON.stringify(input),
  });
  return JSON.parse(stdout);
}

async function connectedClaude() {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['memo-tool'] }), '', '.claude/skills');
  await home.cli(['connect', 'claude', '--yes']);
  const line: string = JSON.parse(home.read('.claude/settings.json')).hooks.SessionStart[0].hooks[0].command;
  const given = async (input?: object, command = line): Promise<string> =>
    (await runLine(home, command, input)).hookSpecificOutput.additionalContext;
  return { home, line, given };
}

const sessionStart = (text: unknown) => ({
  hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text },
});

test.for([
  ['claude', '.claude/settings.json', sessionStart],
  ['codex', '.codex/hooks.json', sessionStart],
  ['gemini', '.gemini/settings.json', sessionStart],
  ['cursor', '.cursor/hooks.json', (text: unknown) => ({ additional_context: text })],
  ['copilot', '.copilot/hooks/skillbar.json', (text: unknown) => ({ additionalContext: text })],
] as const)("%s's hook gives its own skills alone, in its own form", async ([agent, file, envelope]) => {
  const home = makeHome();
  home.skill('notes', { description: '笔记', ...requires({ bins: ['memo-tool'] }) }, '', `.${agent}/skills`);
  home.skill('foreign', {}, '', '.openclaw/skills');
  await home.cli(['connect', agent, '--yes']);
  const { hooks } = JSON.parse(home.read(file));
  const hook = hooks.sessionStart?.[0] ?? hooks.SessionStart[0].hooks[0];

  const output = await runLine(home, hook.command ?? hook.bash);
  expect(output).toEqual(envelope(expect.stringMatching(/notes: memo-tool is missing\. No known fix\.\n/)));
  expect(JSON.stringify(output)).not.toContain('foreign');
});

test("OpenClaw's handler adds the inventory, and the last good one once Skillbar is gone", async () => {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['memo-tool'] }), '', '.openclaw/skills');
  await home.cli(['connect', 'openclaw', '--yes']);
  const source = home.read('.openclaw/hooks/skillbar/handler.js');
  const bootstrap = async (handler: string) => {
    const script = `const context = { bootstrapFiles: ['theirs'] };
      await (await import(${JSON.stringify(home.write('handler.mjs', handler))})).default({ context });
      console.log(JSON.stringify(context.bootstrapFiles));`;
    const options = { env: home.env, extendEnv: false, cwd: home.dir };
    return JSON.parse((await execa(process.execPath, ['--input-type=module', '-e', script], options)).stdout);
  };
  expect(await bootstrap(source)).toMatchObject([
    'theirs',
    { content: expect.stringContaining('notes: memo-tool is missing') },
  ]);
  expect((await bootstrap(source.replace(CLI, '/gone.cjs')))[1].content).toMatch(
    /STALE.*could not be started[^]*notes/,
  );
});

test("a project's skills are given in that project only, and Cursor gets nothing from Claude's hook", async () => {
  const { home, line, given } = await connectedClaude();
  home.skill('deploy', {}, '', 'shop/.claude/skills');
  home.config({ projects: ['~/shop'] });
  // With warm caches, a busy machine still scans within the hook's deadline.
  await home.cli(['context']);
  symlinkSync('shop', join(home.dir, 'link'));
  expect(await given({ cwd: join(home.dir, 'link') })).toContain('deploy');
  expect(await given({ cwd: home.bin })).not.toContain('deploy');
  expect(await runLine(home, line, { cursor_version: '2.0' })).toEqual({});
});

test('--last shows what was given, and when', async () => {
  const { home, given } = await connectedClaude();
  expect((await home.cli(['context', '--last'])).stdout).toContain('No agent has been given');
  const text = await given();
  home.tool('memo-tool');
  await home.cli(['context']);

  expect((await home.cli(['context', '--last'])).stdout).toContain(text);
  const last = JSON.parse((await home.cli(['context', '--last', '--json'])).stdout);
  expect(last).toMatchObject({ agent: 'claude', text, givenAt: expect.stringMatching(/^\d{4}-.*Z$/) });
});

describe('on trouble it succeeds with the last good inventory, marked stale', () => {
  const STALE = /^STALE: this inventory is from \d{4}[^]*notes: memo-tool is missing/m;

  test('a damaged config', async () => {
    const { home, given } = await connectedClaude();
    home.write('.skillbar/config.yaml', 'env: [');
    expect(await given()).toMatch(STALE);
    home.write(
      '.skillbar/state/agents/claude/last-good.json',
      '{"version":1,"dirs":[],"inventory":{"skills":[7]}}',
    );
    expect(await given()).toContain('has no inventory');
  });

  test('a scan that blocks', async () => {
    const { home, line, given } = await connectedClaude();
    // Stops the scan's thread dead, as a read from a hung network drive would, for longer than the hook waits.
    const block = home.write(
      'block.cjs',
      "if (process.argv.includes('--scan-for')) { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 8000); process.exit(); }",
    );
    const text = await given({}, `export NODE_OPTIONS='--require ${block}'; ${line}`);
    expect(text).toMatch(STALE);
    expect(text).toContain('took more than');
  });

  test('a login shell that fails', async () => {
    const { home, line, given } = await connectedClaude();
    rmSync(join(home.dir, '.skillbar/cache'), { recursive: true });
    expect(await given({}, `export SHELL=${home.tool('bad-shell', 'exit 1')}; ${line}`)).toMatch(STALE);
  });

  test('a Skillbar that was removed', async () => {
    const { home, line, given } = await connectedClaude();
    const gone = line.replace(CLI, '/gone/skillbar.cjs');
    expect(await given({}, gone)).toMatch(STALE);
    rmSync(join(home.dir, '.skillbar'), { recursive: true });
    expect(await execa('/bin/sh', ['-c', gone])).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  });
});

test('it does not wait for a stdin that stays open', async () => {
  const home = makeHome();
  await home.cli(['context']);
  const { stdout } = await execa(process.execPath, [CLI, 'context', '--hook', 'openclaw'], {
    env: home.env,
    extendEnv: false,
    cwd: home.dir,
  });
  expect(stdout).toMatch(/^Total Skills: /);
});

test('a budget is cut to what the agent passes on to its model', async () => {
  const { home, line, given } = await connectedClaude();
  for (let index = 0; index < 60; index++)
    home.skill(
      `skill-${index}`,
      requires({ env: [0, 1, 2, 3, 4].map((key) => `SKILL_${index}_KEY_${key}`) }),
      '',
      '.claude/skills',
    );
  await home.cli(['context']);
  const text = await given({}, line.replace('--hook claude', '$& --budget 20000'));
  expect(text.length).toBeGreaterThan(8000);
  expect(text.length).toBeLessThanOrEqual(10_000);
  expect(text).toContain('skill-59');
});
