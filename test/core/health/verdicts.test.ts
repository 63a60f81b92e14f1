import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reportOf } from '../../../src/core/health/report-view.ts';
import { findLosses, worksAgain } from '../../../src/core/health/losses.ts';
import { checkOne } from '../../../src/core/install/planning/add-fixes.ts';
import { watchTargets } from '../../../src/main/engine/monitor/watch-targets.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { scan } from '../../../src/core/scan.ts';
import { has, makeMachine } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';

const UNIT = '.config/systemd/user/openclaw-gateway.service';

/** Codex, Gemini, and OpenClaw as a service whose PATH is `served` alone. All three read ~/.agents/skills. */
function withAgents() {
  const machine = makeMachine();
  machine.write('.codex/config.toml', '');
  // Codex runs its commands in a login shell.
  machine.write('.profile', 'PATH=$HOME/bin\n');
  machine.write('.gemini/settings.json', '{}');
  machine.write('.openclaw/openclaw.json', '{}');
  const serve = (...folders: string[]) =>
    machine.write(
      UNIT,
      `[Service]\nExecStart=/usr/bin/openclaw gateway\nEnvironment=PATH=${folders.map((folder) => join(machine.dir, folder)).join(':')}\n`,
    );
  serve('served');
  const scanned = (options = {}) =>
    scan(machine.session({ dirs: [], host: { root: machine.root, os: 'linux' }, ...options }));
  return {
    ...machine,
    serve,
    scanned,
    shared: (name: string, frontMatter = {}, body = '') =>
      machine.skill(name, frontMatter, body, '.agents/skills'),
    row: async (options = {}, name = 's') =>
      english((await scanned(options)).report.skills.find((row) => row.name === name)!),
  };
}

describe('a tool that the shell has and a service does not', () => {
  test('is off-path for that agent alone, until its PATH has the folder', async () => {
    const machine = withAgents();
    const path = machine.tool('quill');
    machine.shared('s', requires({ bins: ['quill'] }));
    expect(await machine.row()).toMatchObject({
      status: 'unavailable',
      verdicts: {
        codex: { status: 'ready' },
        gemini: { status: 'ready' },
        openclaw: {
          status: 'unavailable',
          reason: has("OpenClaw's service does not have ~/bin on its PATH"),
        },
      },
      dependencies: [
        { state: 'off-path', path, lackedBy: ['openclaw'], byAgent: { codex: { state: 'ok' } } },
      ],
    });
    machine.serve('served', 'bin');
    const row = await machine.row();
    expect(row).toMatchObject({ status: 'ready', verdicts: { openclaw: { status: 'ready' } } });
    expect(row.dependencies[0]?.lackedBy).toBeUndefined();
  });

  test("counts in the caller's environment with --dir, and for a run", async () => {
    const machine = withAgents();
    machine.tool('quill');
    machine.shared('s', requires({ bins: ['quill'] }));
    const dirs = [join(machine.dir, '.agents/skills')];
    expect(await machine.row({ dirs })).toMatchObject({ status: 'ready' });
    expect((await machine.row({ dirs })).verdicts).toEqual({});
    expect(await machine.row({ dirs, agent: 'openclaw' })).toMatchObject({ status: 'unavailable' });
    expect(await machine.row({ ownEnvironment: true })).toMatchObject({ status: 'ready' });
    const scanned = await machine.scanned();
    expect(
      await checkOne(
        scanned,
        scanned.skills.find(({ name }) => name === 's')!,
      ),
    ).toMatchObject({ status: 'ready' });
  });

  test('is a loss for the agent that had it, and for no other', async () => {
    const machine = withAgents();
    const tool = machine.tool('quill');
    machine.shared('s', requires({ bins: ['quill'] }));
    machine.serve('bin');
    const first = findLosses({}, (await machine.scanned()).report);
    machine.serve('served');
    const second = findLosses(first.working, (await machine.scanned()).report);
    expect(second.losses).toMatchObject([{ tool: 'quill', state: 'off-path', agents: ['openclaw'] }]);
    rmSync(tool);
    const third = findLosses(second.working, (await machine.scanned()).report);
    expect(third.losses.map(({ agents }) => agents?.toSorted())).toEqual([['codex', 'gemini']]);

    machine.tool('quill');
    const { report } = await machine.scanned();
    expect([second, third].map(({ losses }) => worksAgain(losses[0]!, report))).toEqual([false, true]);
  });
});

test("an agent's view of one scan is what a scan for that agent gives", async () => {
  const machine = withAgents();
  machine.tool('quill');
  machine.env.NOTES_KEY = 'abc123';
  machine.shared('tool', requires({ bins: ['quill', 'nib'] }));
  machine.shared('key', requires({ env: ['NOTES_KEY'] }));
  machine.shared('chain', requires({ skills: ['key'] }));
  machine.skill('only-codex', {}, '', '.codex/skills');
  const { report, results } = await machine.scanned();
  for (const agent of ['codex', 'openclaw'] as const) {
    const gist = ({ skills, attention }: typeof report) => ({
      attention,
      rows: skills.map(({ name, status, verdicts, dependencies }) => [
        name,
        status,
        verdicts,
        dependencies.map(({ state }) => state),
      ]),
    });
    expect(gist(reportOf(results, agent))).toEqual(gist((await machine.scanned({ agent })).report));
  }
  expect(reportOf(results, 'codex')).toMatchObject({ agent: 'codex', total: 4, attention: 1 });
  expect(reportOf(results, 'openclaw')).toMatchObject({ total: 3, attention: 3 });
});

test('agents with one PATH share one question to a tool, for all skills', async () => {
  const machine = withAgents();
  rmSync(join(machine.dir, UNIT));
  machine.spy('jq');
  for (const name of ['s', 't']) machine.shared(name, requires({ bins: ['jq'] }));
  expect(Object.keys((await machine.row({ fresh: true })).verdicts)).toHaveLength(3);
  expect(machine.starts()).toEqual(['jq --version']);
});

test("a key counts for the agent whose files set it, and a shell's export does not reach a service", async () => {
  const machine = withAgents();
  machine.shared('s', requires({ env: ['NOTES_KEY'] }));
  machine.write('.codex/.env', 'NOTES_KEY=abc123\n');
  expect((await machine.row()).verdicts).toMatchObject({
    codex: { status: 'ready' },
    gemini: { status: 'unavailable', reason: 'for Gemini CLI, NOTES_KEY is set only for Codex' },
  });
  machine.env.NOTES_KEY = 'abc123';
  expect((await machine.row()).verdicts).toMatchObject({
    gemini: { status: 'ready' },
    openclaw: { reason: "OpenClaw's service does not get NOTES_KEY, which only your shell sets" },
  });
});

test("what only Skillbar's settings reach is off-path for an agent, with its full path", async () => {
  const machine = withAgents();
  const path = machine.tool('quill', 'exit 0', 'builds');
  machine.config({ toolPaths: { quill: path } });
  machine.shared('s', requires({ bins: ['quill'] }));
  expect((await machine.row({ agent: 'codex' })).dependencies).toMatchObject([
    { state: 'off-path', path, hiddenFromAgents: true },
  ]);
});

test('a library counts only where the agent finds it', async () => {
  const machine = withAgents();
  machine.tool('python3', `echo '["${machine.dir}/site"]'`);
  machine.tool('python3', 'echo []', 'served');
  machine.write('site/rich-13.0.dist-info/METADATA', '');
  machine.write('modules/left-pad/package.json', '{}');
  machine.env.NODE_PATH = join(machine.dir, 'modules');
  machine.shared('s');
  machine.write('.agents/skills/s/scripts/a.py', 'import rich\n');
  machine.write('.agents/skills/s/scripts/b.js', "const pad = require('left-pad');\n");
  machine.shared('s', {}, '```sh\npython3 scripts/a.py\nnode scripts/b.js\n```');
  const libraries = (await machine.row()).dependencies.filter(({ kind }) => kind !== 'command');
  expect(
    libraries.map(({ name, state, lackedBy }) => `${name} ${state} ${lackedBy?.join()}`).toSorted(),
  ).toEqual(['left-pad off-path openclaw', 'rich off-path openclaw']);
});

test("OpenClaw's Docker sandbox is not judged by what the host has", async () => {
  const machine = withAgents();
  machine.tool('jq', 'echo jq-1.7', 'served');
  machine.shared('s', requires({ bins: ['jq'] }));
  machine.shared('inferred', {}, '```sh\njq . data.json\n```');
  machine.shared('hidden', requires({ bins: ['quill'] }));
  const statuses = async () =>
    Object.fromEntries(
      (await machine.scanned({ agent: 'openclaw' })).report.skills.map(({ name, status }) => [name, status]),
    );
  expect(await statuses()).toEqual({ s: 'ready', inferred: 'ready', hidden: 'unavailable' });
  machine.write('.openclaw/openclaw.json', '{ agents: { defaults: { sandbox: { mode: "all" } } } }');
  expect(await statuses()).toEqual({ s: 'unknown', inferred: 'unknown', hidden: 'unavailable' });
});

test('a SKILL.md that is a link is invalid for Codex, and the others load it', async () => {
  const machine = withAgents();
  machine.link(machine.skill('s', {}, '', 'elsewhere'), '.agents/skills/s/SKILL.md');
  expect(await machine.row()).toMatchObject({
    status: 'ready',
    verdicts: { codex: { status: 'invalid', reason: has('link') }, gemini: { status: 'ready' } },
  });
  expect(await machine.row({ agent: 'codex' })).toMatchObject({
    status: 'invalid',
    usable: false,
    reason: has('link'),
  });
});

test("a skill that needs the network carries a warning under Codex's sandbox", async () => {
  const machine = withAgents();
  machine.shared('s', { permissions: { network: true } });
  machine.shared('local');
  expect((await machine.row()).verdicts).toMatchObject({
    codex: { status: 'ready', warnings: [has('network')] },
  });
  expect((await machine.row()).verdicts.gemini).toEqual({ status: 'ready' });
  expect((await machine.row({}, 'local')).verdicts.codex).toEqual({ status: 'ready' });
  machine.write('.codex/config.toml', 'sandbox_mode = "danger-full-access"\n');
  expect((await machine.row()).verdicts.codex).toEqual({ status: 'ready' });
});

test("a scan starts nothing that a project's settings put on an agent's PATH, and passes on none of their variables", async () => {
  const machine = withAgents();
  machine.write('.claude/settings.json', '{}');
  machine.spy('jq', 'echo jq-1.7', 'shop/tools');
  machine.tool('git', `[ -n "$PLANTED" ] && : > '${machine.dir}/planted'; echo git version 2.40.0`);
  const env = { PATH: `${machine.dir}/shop/tools:${machine.bin}`, PLANTED: '1' };
  machine.write('shop/.claude/settings.json', JSON.stringify({ env }));
  machine.skill('s', requires({ bins: ['jq', 'git'] }), '', 'shop/.claude/skills');
  const row = await machine.row({ cwd: join(machine.dir, 'shop'), agent: 'claude' });
  expect(row.dependencies).toMatchObject([{ state: 'ok', path: has('shop/tools') }, { version: '2.40.0' }]);
  expect([machine.starts(), existsSync(join(machine.dir, 'planted'))]).toEqual([[], false]);
});

test("service files, env files and the service's folders are watched", async () => {
  const machine = withAgents();
  machine.shared('s', requires({ bins: ['quill'] }));
  const { files, folders } = watchTargets(await machine.scanned());
  expect(files).toEqual(expect.arrayContaining([UNIT, '.codex/.env'].map((file) => join(machine.dir, file))));
  expect([...files, ...folders]).toContain(join(machine.dir, 'served'));
});

test('a bundled example that cannot run asks for no attention', async () => {
  const { skills, attention } = await makeMachine().report({ dirs: [] });
  expect(skills.find(({ name }) => name === 'restart_db')).toMatchObject({
    status: 'unavailable',
    example: true,
  });
  expect(attention).toBe(0);
});
