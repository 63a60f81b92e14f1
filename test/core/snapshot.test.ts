import { randomUUID } from 'node:crypto';
import { chmodSync, cpSync, existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import type { Snapshot } from '../../src/core/health/scanned.ts';
import type { Progress, SessionOptions } from '../../src/core/host/session.ts';
import { english } from '../../src/core/messages/speaker.ts';
import { scan } from '../../src/core/scan.ts';
import { currentSnapshot, renewed, storedSnapshot } from '../../src/core/snapshot.ts';
import { openCaches } from '../../src/core/store/cache.ts';
import { makeMachine, statuses } from '../support/checks.ts';
import { requires } from '../support/home.ts';

afterEach(() => vi.useRealTimers());

const SKILLS = '.claude/skills';
const SCRIPT = `${SKILLS}/notes/scripts/run.sh`;

/** Claude Code with a skill that leans on a tool, a script, a variable and a setting. */
function withSkills() {
  const machine = makeMachine();
  const needs = requires({ bins: ['quill'], env: ['INK_KEY'] });
  machine.skill('notes', needs, 'Run:\n\n```sh\n./scripts/run.sh\n```', SKILLS);
  machine.skill('query', { dependencies: [{ type: 'command', name: 'jq', version: '>=1.7' }] }, '', SKILLS);
  machine.tool('run.sh', 'jq .', `${SKILLS}/notes/scripts`);
  const session = (options: Partial<SessionOptions> = {}) =>
    machine.session({
      dirs: [],
      env: { ...machine.env },
      host: { root: machine.root, offline: false },
      ...options,
    });
  return { ...machine, session };
}

type Machine = ReturnType<typeof withSkills>;

function gist({ report }: Snapshot) {
  return JSON.parse(JSON.stringify(english({ ...report, checkedAt: undefined })));
}

/** The two versions have the same size, and the old time is put back, so only the change time tells them apart. */
function rewrite({ dir, write }: Machine, path: string, text: string, mode?: number) {
  const before = statSync(join(dir, path), { throwIfNoEntry: false });
  const file = write(path, text, mode);
  if (before) utimesSync(file, before.atime, before.mtime);
}

function setMode({ dir }: Machine, path: string, isExecutable: boolean) {
  if (existsSync(join(dir, path))) chmodSync(join(dir, path), isExecutable ? 0o755 : 0o644);
}

const CHANGES: Record<string, (machine: Machine, on: boolean) => unknown> = {
  tool: (machine, on) => (on ? machine.tool('quill') : rmSync(join(machine.bin, 'quill'), { force: true })),
  version: (machine, on) => rewrite(machine, 'bin/jq', `#!/bin/sh\necho jq-1.${on ? 7 : 6}\n`, 0o755),
  toolMode: (machine, on) => setMode(machine, 'bin/quill', on),
  scriptMode: (machine, on) => setMode(machine, SCRIPT, on),
  script: (machine, on) => rewrite(machine, SCRIPT, `#!/bin/sh\n${on ? 'jq' : 'gh'} .\n`),
  noScript: (machine, on) =>
    on
      ? rmSync(join(machine.dir, SCRIPT, '..'), { recursive: true, force: true })
      : machine.tool('run.sh', 'jq .', `${SKILLS}/notes/scripts`),
  variable: ({ env }, on) => (env.INK_KEY = on ? 'k3y-4711' : ''),
  placeholder: ({ env }, on) => (env.INK_KEY = on ? 'changeme' : 'k3y-4712'),
  path: ({ env, bin, dir }, on) => (env.PATH = on ? `${dir}/more:${bin}` : bin),
  toolOnPath: (machine, on) =>
    on
      ? machine.tool('quill', 'exit 0', 'more')
      : rmSync(join(machine.dir, 'more'), { recursive: true, force: true }),
  agentSetting: (machine, on) =>
    rewrite(
      machine,
      '.claude/settings.json',
      JSON.stringify({ env: { [on ? 'INK_KEY' : 'INK_POT']: 'k3y-4713' } }),
    ),
  ownSetting: (machine, on) =>
    rewrite(machine, '.skillbar/config.yaml', `skills: { ${on ? 'notes' : 'query'}: { muted: true } }\n`),
  skill: (machine, on) =>
    on
      ? machine.skill('more', requires({ skills: ['notes'] }), '', SKILLS)
      : rmSync(join(machine.dir, SKILLS, 'more'), { recursive: true, force: true }),
};

test('after any changes, however quick, the stored answer is that of a scan from nothing', async () => {
  const change = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.boolean());
  const answers = new Set<string>();
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 20, maxLength: 20 }), async (changes) => {
      const machine = withSkills();
      let kept = await scan(machine.session());
      for (const [index, [name, on]] of changes.entries()) {
        const env = JSON.stringify(machine.env);
        CHANGES[name]!(machine, on);
        const stored = gist(await currentSnapshot(machine.session()));

        const session = machine.session();
        const cache = join(machine.dir, 'empty', String(index));
        const anew = await scan({
          ...session,
          places: { ...session.places, cache },
          caches: openCaches(cache, false),
        });
        expect(stored).toEqual(gist(anew));
        // One that is kept in memory, as the app's is, lives in a process whose variables never change.
        const holds = env === JSON.stringify(machine.env) && (await renewed(kept));
        expect(gist(holds ? kept : (kept = await scan(machine.session())))).toEqual(stored);
        expect(gist((await storedSnapshot(machine.session()))!)).toEqual(stored);
        answers.add(JSON.stringify(stored).replaceAll(machine.dir, ''));
      }
    }),
    { seed: 24, numRuns: 4, endOnFailure: true },
  );
  expect(answers.size).toBeGreaterThan(20);
});

test("it holds in another session, but not in another project, for another agent, or after the programs' answers expire", async () => {
  const machine = withSkills();
  machine.tool('jq', 'echo jq-1.7');
  const holds = async (options: Partial<SessionOptions> = {}) =>
    (await storedSnapshot(machine.session(options))) !== undefined;
  // Those that Claude Code 2.1 and Gemini CLI 0.72 give their hooks, and a terminal's.
  const startSession = (id = randomUUID()) =>
    Object.assign(machine.env, {
      TERM_SESSION_ID: id,
      CLAUDE_CODE_MESSAGING_TOKEN: id.replaceAll('-', ''),
      CLAUDE_CODE_MESSAGING_SOCKET: `/tmp/cc-socks/13-${id.slice(0, 8)}.sock`,
      CLAUDE_ENV_FILE: `${machine.dir}/.claude/session-env/${id}/sessionstart-hook-0.sh`,
      GEMINI_PLANS_DIR: `${machine.dir}/.gemini/tmp/project/${id}/plans`,
    });
  startSession();
  await scan(machine.session());
  startSession();
  expect([await holds(), await holds({ cwd: machine.bin }), await holds({ agent: 'claude' })]).toEqual([
    true,
    false,
    false,
  ]);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 301_000 });
  expect(await holds()).toBe(false);
  await scan(machine.session());
  expect([await holds(), await holds({ fresh: true }), await holds()]).toEqual([true, false, false]);
});

test('a damaged snapshot is passed over, and no secret is in one', async () => {
  const machine = withSkills();
  machine.env.INK_KEY = 'k3y-from-shell';
  machine.write('.claude/settings.json', JSON.stringify({ env: { INK_POT: 'k3y-from-settings' } }));
  machine.config({ env: { INK_WELL: 'k3y-from-config' } });
  const first = await scan(machine.session());
  const { cache } = first.session.places;
  const file = join(
    cache,
    readdirSync(cache).find((name) => name.startsWith('snapshot'))!,
  );
  const text = machine.read(file);
  expect([text.includes('INK_KEY'), text.includes('k3y-')]).toEqual([true, false]);

  for (const damaged of ['', text.slice(0, 100), text.slice(0, -100), `${text.split('\n')[0]}\n{}`]) {
    machine.write(file, damaged);
    expect(gist(await currentSnapshot(machine.session()))).toEqual(gist(first));
  }
});

test('a skill is analysed once for its content, and not at all while nobody loads it', async () => {
  const machine = withSkills();
  const analysed = async (options: Partial<SessionOptions> = {}) => {
    const stages: (Progress['stage'] | undefined)[] = [];
    const { report } = await scan(
      machine.session({ ...options, onProgress: (progress) => stages.push(progress?.stage) }),
    );
    return { count: stages.filter((stage) => stage === 'analysing').length, report };
  };
  machine.skill('only-codex', {}, '', '.codex/skills');
  expect((await analysed({ agent: 'claude' })).count).toBe(2);
  await analysed();

  cpSync(join(machine.dir, SKILLS, 'notes'), join(machine.dir, '.codex/skills/notes'), { recursive: true });
  utimesSync(join(machine.dir, SCRIPT), 1, 1);
  const copied = await analysed();
  expect(copied.count).toBe(0);
  const lacks = ({ report }: typeof copied) =>
    report.skills
      .filter(({ name }) => name === 'notes')
      .map(({ dependencies }) => dependencies.some(({ name }) => name === 'jq'));
  expect(lacks(copied)).toEqual([true, true]);

  machine.tool('run.sh', 'gh .', '.codex/skills/notes/scripts');
  const edited = await analysed();
  expect([edited.count, lacks(edited).toSorted((a, b) => Number(a) - Number(b))]).toEqual([1, [false, true]]);

  machine.skill('query', {}, 'Other instructions.', 'shop/.claude/skills');
  const shadowed = await analysed({ cwd: join(machine.dir, 'shop') });
  expect([shadowed.count, shadowed.report.counts.shadowed]).toEqual([0, 1]);
});

test('a first scan gives the declared needs before it has analysed anything', async () => {
  const machine = withSkills();
  machine.skill('guessed', {}, 'Run:\n\n```sh\n./scripts/run.sh\n```', SKILLS);
  machine.tool('run.sh', 'gh pr list', `${SKILLS}/guessed/scripts`);
  const early: Snapshot[] = [];
  const onDeclared = async (declared: Snapshot) => void early.push(declared);
  const { report } = await scan(machine.session(), onDeclared);
  expect(early.map((each) => statuses(each.report))).toMatchObject([
    { notes: 'unavailable', guessed: 'ready' },
  ]);
  expect(statuses(report)).toMatchObject({ notes: 'unavailable', guessed: 'at-risk' });
});
