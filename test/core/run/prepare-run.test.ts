import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Host } from '../../../src/core/host/host.ts';
import { pickSkill } from '../../../src/core/health/pick-skill.ts';
import { probe } from '../../../src/core/process/probe.ts';
import { prepareRun } from '../../../src/core/run/prepare-run.ts';
import type { RunRequest } from '../../../src/core/run/run.ts';
import { scan } from '../../../src/core/scan.ts';
import { makeRunHome, needsBubblewrap } from '../../support/runs.ts';

async function prepare(
  home: ReturnType<typeof makeRunHome>,
  request: Partial<RunRequest> = {},
  host?: Partial<Host>,
) {
  const scanned = await scan(home.session({ willRun: true, host }));
  return prepareRun(scanned, pickSkill(scanned, 'sample'), {
    values: {},
    args: [],
    sandbox: false,
    terminal: false,
    ...request,
  });
}

test("a tool that only Skillbar's settings reach fails an agent's verdict, and not a run", async () => {
  const home = makeRunHome();
  home.config({ toolPaths: { memo: home.tool('memo', 'exit 0', 'builds') } });
  home.skill('sample', { requires: { bins: ['memo'] } }, '', '.claude/skills');
  const scanned = await scan(home.session({ dirs: [] }));
  const picked = pickSkill(scanned, 'sample');
  expect(picked.row.status).toBe('unavailable');
  const request = { values: {}, args: ['memo'], sandbox: false, terminal: false };
  expect((await prepareRun(scanned, picked, request)).preview.command).toBe('memo');
});

test('the checks come in order: system, dependencies, parameters, approval', async () => {
  const home = makeRunHome();
  const rest = {
    dependencies: [{ command: 'absent-tool', min_version: '2.0' }],
    parameters: [{ name: 'v', required: true }],
  };
  home.template('sample', 'echo {{v}}', { ...rest, os: ['windows'] });
  await expect(prepare(home)).rejects.toMatchObject({ code: 'ERR_SKILL_UNSUPPORTED' });
  home.template('sample', 'echo {{v}}', rest);
  await expect(prepare(home)).rejects.toMatchObject({ code: 'ERR_DEP_MISSING' });
  home.tool('absent-tool', 'echo 1.9.2');
  await expect(prepare(home)).rejects.toMatchObject({
    code: 'ERR_DEP_VERSION_MISMATCH',
    message: expect.stringContaining('1.9.2'),
  });
  home.tool('absent-tool', 'echo 2.10.0');
  await expect(prepare(home)).rejects.toMatchObject({ code: 'ERR_PARAMETER_MISSING' });
  expect((await prepare(home, { values: { v: 'a\x1b[2Kb' } })).preview).toMatchObject({
    needsApproval: true,
    command: "echo 'a\\x1b[2Kb'",
  });
});

test.for<[string, object, string | number, string]>([
  ['echo {{v}}', { type: 'number' }, '1; id', 'must be a number'],
  ['echo {{v}}', { type: 'number' }, '', 'must be a number'],
  ['echo {{v}}', { type: 'number' }, Infinity, 'must be a number'],
  ['echo {{v}}', { type: 'boolean' }, 'perhaps', 'true or false'],
  ['echo {{v}}', { type: 'enum', values: ['a', 'b'] }, 'c', 'one of a, b'],
  ['echo {{v}}', {}, 'a\0b', 'NUL'],
  ['echo {{v}}', {}, 'x'.repeat(200_000), 'bytes long'],
  ['cat {{v}}', { type: 'path' }, 'relative', 'a full path'],
  ['cat {{v}}', { type: 'path' }, '~/absent', 'does not exist'],
  ['echo $(( {{v}} ))', {}, 'a[$(id)]', 'a whole number'],
  ['sh -c "echo {{v}}"', {}, '$(id)', 'part of a program'],
])('%s with %o refuses a bad value', async ([script, parameter, v, cause]) => {
  const home = makeRunHome();
  home.template('sample', script, { parameters: [{ name: 'v', ...parameter }] });
  await expect(prepare(home, { values: { v } })).rejects.toMatchObject({
    code: 'ERR_PARAMETER_INVALID',
    message: expect.stringContaining(cause),
    next: expect.stringContaining('Usage: skillbar invoke sample'),
  });
});

test('a left-out value never shortens a path', async () => {
  const home = makeRunHome();
  home.template('sample', 'ls /x/"{{v}}"', { parameters: [{ name: 'v' }] });
  await expect(prepare(home)).rejects.toMatchObject({ code: 'ERR_PARAMETER_MISSING' });
});

test("an approval covers the skill's content and what its tools add", async () => {
  const home = makeRunHome();
  const reason = async () => (await prepare(home)).preview.approvalReason;
  const catalog = (permissions: object) =>
    home.config({
      catalog: [{ id: 'own', commands: ['own'], homepage: 'https://example.com', packages: [], permissions }],
    });
  home.tool('own');
  home.template('sample', 'own', { dependencies: [{ command: 'own' }] });
  catalog({ network: true });
  expect(await reason()).toBe('new');
  await (await prepare(home)).approve();
  expect(await reason()).toBeUndefined();

  catalog({ network: true, read: ['~/.own'] });
  expect(await reason()).toBe('wider');
  const asked = await prepare(home);
  home.template('sample', 'own --changed-while-asking', { dependencies: [{ command: 'own' }] });
  await asked.approve();
  expect(await reason()).toBe('changed');
});

test('an approval of the working folder does not stretch to the home folder', async () => {
  const home = makeRunHome();
  home.template('sample', 'ls', { permissions: { read: ['.'] } });
  await (await prepare(home, { cwd: home.bin })).approve();
  expect((await prepare(home, { cwd: home.skills })).preview.needsApproval).toBe(false);
  expect((await prepare(home, { cwd: home.dir })).preview.approvalReason).toBe('wider');
});

test("with no working folder, a skill's relative paths start from a lasting folder of its own", async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  home.template('sample', 'echo kept > out/file', { permissions: { write: ['./out'] } });
  const open = await (await prepare(home, { sandbox: true })).open();
  await probe(open.launch);
  expect(open.cleanUp()).toEqual([]);
  expect(home.read('.skillbar/data/work/sample/out/file')).toBe('kept\n');
});

test("a key that only OpenClaw's settings hold reaches the run, as the check counted it", async () => {
  const home = makeRunHome();
  home.write(
    '.openclaw/openclaw.json',
    JSON.stringify({ skills: { entries: { sample: { env: { NOTES_KEY: 'k', OTHER: 'o' } } } } }),
  );
  home.template('sample', 'echo "$NOTES_KEY/$OTHER"', { requires: { env: ['NOTES_KEY'] } });
  expect((await probe((await (await prepare(home)).open()).launch)).stdout).toBe('k/\n');
});

describe('a verification', () => {
  const withVerification = (verification: string) => {
    const home = makeRunHome();
    home.tool('own');
    home.template('sample', 'own', { dependencies: [{ command: 'own', verification }] });
    return { home, ran: () => existsSync(join(home.dir, 'ran')) };
  };

  test('runs only after the approval, and stops the run when it fails', async () => {
    const { home, ran } = withVerification('touch ~/ran; false');
    const run = await prepare(home);
    expect([ran(), run.preview.verifications]).toEqual([false, ['touch ~/ran; false']]);
    await run.approve();
    await expect(run.open()).rejects.toMatchObject({ code: 'ERR_DEP_MISSING' });
    expect(ran()).toBe(true);
  });

  test('stays in the sandbox when only this run was approved', async (context) => {
    needsBubblewrap(context);
    const { home, ran } = withVerification('touch ~/ran');
    await expect((await prepare(home, { sandbox: true })).open()).rejects.toMatchObject({
      code: 'ERR_DEP_MISSING',
    });
    expect(ran()).toBe(false);
  });
});

describe('other systems', () => {
  test('Windows requires --no-sandbox', async () => {
    const home = makeRunHome();
    home.entrypoint('sample', 'main.js', '');
    await expect(prepare(home, { sandbox: true }, { os: 'win32' })).rejects.toMatchObject({
      code: 'ERR_SANDBOX_UNAVAILABLE',
      next: expect.stringContaining('--no-sandbox'),
    });
  });

  test('Linux without bubblewrap is told how to install it', async () => {
    const home = makeRunHome();
    home.tool('apt-get');
    home.template('sample', 'true');
    const host = {
      os: 'linux' as const,
      path: [home.bin],
      root: home.dir,
      isRoot: true,
      distro: { id: 'debian', like: [] },
    };
    await expect(prepare(home, { sandbox: true }, host)).rejects.toMatchObject({
      code: 'ERR_SANDBOX_UNAVAILABLE',
      next: expect.stringMatching(
        /apt-get install -y --no-install-recommends --no-remove bubblewrap\n.*--no-sandbox/,
      ),
    });
  });

  // The profile's text is checked here. What macOS makes of it is not.
  async function seatbeltProfile(permissions: object, rest = {}) {
    const home = makeRunHome();
    home.tool('sandbox-exec', 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', 'root/usr/bin');
    home.tool('gh', 'echo gh version 2.60.0');
    home.template('sample', 'true', { permissions, ...rest });
    const run = await prepare(home, { sandbox: true }, { os: 'darwin', root: join(home.dir, 'root') });
    const open = await run.open();
    onTestFinished(() => void open.cleanUp());
    const { argv } = open.launch;
    const profile = argv[2] ?? '';
    const filled = profile.replace(/\(param "(\w+)"\)/g, (_all, name) =>
      argv
        .find((word) => word.startsWith(`${name}=`))!
        .slice(name.length + 1)
        .replace(home.dir, '~'),
    );
    return { profile, filled, env: open.launch.env };
  }

  test('macOS gets a profile that denies by default', async () => {
    const { profile, filled } = await seatbeltProfile({});
    expect(profile).toMatch(/^\(version 1\)\n\(deny default\)/);
    expect(profile.split('(').length).toBe(profile.split(')').length);
    expect(profile).not.toContain('network');
    expect(filled.split('\n').filter((line) => line.includes('~'))).toEqual([
      '(deny file-read-data (with errno ENOENT) (subpath ~))',
    ]);
  });

  test("Apple's developer tools get their settings, and a cache of the run's own", async () => {
    const { profile, env } = await seatbeltProfile({});
    expect(profile).toContain('com.apple.dt.Xcode.plist');
    expect(env.xcrun_db).toBe(join(env.TMPDIR, 'xcrun_db'));
  });

  test("of the user's temporary folder, only what mktemp names is open", async () => {
    const { profile } = await seatbeltProfile({});
    const open = new RegExp(/file-write\* \(regex #"(\^\/private\/var\/folders.*)"/.exec(profile)![1]!);
    const names = ['', 'tmp.3weETi2UK3', 'tmp.3weETi2UK3/a', 'tmp.lock', 'com.apple.mail/tmp.3weETi2UK3'];
    expect(names.filter((name) => open.test(`/private/var/folders/ab/cd/T/${name}`))).toEqual(
      names.slice(1, 3),
    );
  });

  test('the Keychain is open only to a skill that declares a tool which needs it', async () => {
    expect((await seatbeltProfile({ network: true })).profile).not.toContain('SecurityServer');
    const { filled } = await seatbeltProfile({}, { dependencies: [{ command: 'gh' }] });
    expect(filled).toContain('com.apple.SecurityServer');
    expect(filled).toContain('(subpath ~/Library/Keychains)');
  });

  test('permissions widen it, and a path cannot add a rule', async () => {
    const { profile, filled } = await seatbeltProfile({
      network: true,
      read: ['~/a")) (allow default'],
      write: ['~/out'],
    });
    expect(profile).not.toContain('allow default');
    expect(filled).toContain('(allow network-outbound (remote ip "*:*")');
    expect(filled).toContain('(allow file-read* file-read-data (subpath ~/a")) (allow default))');
    expect(filled).toContain('file-write* (subpath ~/out))');
  });
});
