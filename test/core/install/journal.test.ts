import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { serve, sha256, tarGz, type Member } from '../../support/archives.ts';
import { CLI, makeHome, requires } from '../../support/home.ts';
import { creates } from '../../support/machine.ts';
import { serveNpmPackage } from '../../support/npm-registry.ts';
import { treeOf } from '../../support/tree.ts';

const RECORDS = /^(\.skillbar|\.npm$|registry)/;
const VOICE = '.openclaw/tools/voice';
const KILLER = join(import.meta.dirname, 'kill-before.cjs');

function makeUser() {
  const home = makeHome();
  const run = async (...args: string[]) => {
    const { exitCode, stdout, stderr } = await home.cli(args);
    expect(exitCode === 0 || stdout + stderr).toBe(true);
    return stdout + stderr;
  };
  const installed = async () => JSON.parse(await run('installed', '--json')).changes.map(({ name }) => name);
  return { ...home, run, installed, tree: () => treeOf(home.dir, RECORDS) };
}

async function withVoiceSkill(others: Member[] = [], folder = '.openclaw/skills') {
  const home = makeUser();
  const archive = tarGz([{ path: 'bin/made-up', text: '#!/bin/sh\necho works\n' }, ...others]);
  const url = `${await serve({ '/voice.tgz': archive })}/voice.tgz`;
  home.write('.openclaw/openclaw.json', '{}');
  const install = [{ kind: 'download', url, sha256: sha256(archive), bins: ['made-up'] }];
  home.skill('voice', requires({ bins: ['made-up'] }, { install }), '', folder);
  return home;
}

async function withNodeSkill() {
  const home = makeUser();
  await serveNpmPackage(home, 'made-up');
  home.skill('timer', { dependencies: [{ type: 'node', packages: ['made-up'] }] }, '', '.claude/skills');
  return { ...home, skill: '.claude/skills/timer' };
}

test("a download keeps the user's files in its folder, and its undo those that came since", async () => {
  const home = await withVoiceSkill([
    { path: 'models/stock.bin', text: 'stock' },
    { path: 'config.ini', text: 'stock' },
    { path: 'README', text: 'stock' },
  ]);
  home.write(`${VOICE}/models/mine.bin`, 'mine');
  home.write(`${VOICE}/config.ini`, 'mine');
  const before = home.tree();
  expect(await home.run('install-missing', 'voice', '--yes')).toMatch(/Kept your own .*config\.ini/);
  expect(
    ['models/mine.bin', 'config.ini', 'models/stock.bin'].map((file) => home.read(`${VOICE}/${file}`)),
  ).toEqual(['mine', 'mine', 'stock']);

  home.write(`${VOICE}/README`, 'edited');
  home.write(`${VOICE}/notes`, 'added');
  expect(await home.run('uninstall', 'voice', '--yes')).toMatch(
    /Kept what you added or changed: .*README, .*notes\./,
  );
  expect(home.tree()).toEqual({
    ...before,
    [`${VOICE}/README`]: '100755 edited',
    [`${VOICE}/notes`]: '100644 added',
  });
});

test('the PATH line stays for as long as its folder holds anything', async () => {
  const home = await withVoiceSkill([], '.claude/skills');
  await home.run('install-missing', 'voice', '--yes');
  const mine = home.tool('mine', '', '.local/bin');
  expect(await home.run('uninstall', 'made-up', '--yes')).toContain(
    'Kept ~/.local/bin on the PATH, since it still holds mine',
  );
  expect([home.read('.profile'), await home.installed()]).toEqual([
    expect.stringContaining('.local/bin'),
    ['~/.local/bin'],
  ]);
  rmSync(mine);
  await home.run('uninstall', '--all', '--yes');
  expect([existsSync(join(home.dir, '.profile')), await home.installed()]).toEqual([false, []]);
});

test("after a kill during a download, the next command puts the user's own command back", async () => {
  const home = await withVoiceSkill();
  home.write('.local/bin/made-up', '#!/gone/python\n# mine', 0o755);
  home.env.PATH = `${join(home.dir, '.local/bin')}:${home.env.PATH}`;
  const before = home.tree();
  const env = { NODE_OPTIONS: `--require "${KILLER}"`, KILL_BEFORE: 'symlinkSync /made-up' };
  expect((await home.cli(['install-missing', 'voice', '--yes'], { env })).signal).toBe('SIGKILL');
  expect(readdirSync(join(home.dir, '.local/bin'))).toEqual([expect.stringContaining('before-skillbar')]);
  await home.cli(['list']);
  expect(home.tree()).toEqual(before);
});

test('a PATH fix on a full disk leaves the profile as it was', async () => {
  const home = makeUser();
  home.tool('made-up', '', '.local/bin');
  home.skill('a', requires({ bins: ['made-up'] }));
  // No file can grow past 8,192 bytes, which leaves room for the journal and for half the line.
  const profile = `${'#'.repeat(8170)}\n`;
  home.write('.profile', profile);
  const node = [process.execPath, '--import=data:text/javascript,process.on("SIGXFSZ",()=>{})', CLI];
  const argv = [
    '-c',
    'ulimit -f 8; exec "$@"',
    'bash',
    ...node,
    'install-missing',
    'a',
    '--yes',
    '--dir',
    home.skills,
  ];
  const { exitCode, stderr } = await execa('bash', argv, { env: home.env, extendEnv: false, reject: false });
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/\.profile.*EFBIG/)]);
  expect([home.read('.profile'), await home.installed()]).toEqual([profile, []]);
});

test('npm prunes nothing of the user’s, in an install or in its undo', async () => {
  const home = await withNodeSkill();
  const modules = `${home.skill}/node_modules`;
  home.write(`${modules}/team-lib/package.json`, '{"name":"team-lib","version":"1.0.0"}');
  home.write(`${modules}/team-lib/index.js`, '// mine');
  symlinkSync('team-lib', join(home.dir, modules, 'linked-lib'));
  const before = home.tree();
  await home.run('install-missing', 'timer', '--yes');
  expect(home.tree()).toMatchObject({ ...before, [`${modules}/made-up`]: 'folder' });
  await home.run('uninstall', 'made-up', '--yes');
  expect(home.tree()).toEqual(before);
});

test('a package.json that the user has edited outlasts the undo', async () => {
  const home = await withNodeSkill();
  await home.run('install-missing', 'timer', '--yes');
  const manifest = `${home.skill}/package.json`;
  home.write(manifest, JSON.stringify({ ...JSON.parse(home.read(manifest)), type: 'module' }));
  expect(await home.run('uninstall', 'timer', '--yes')).toMatch(
    /Kept what you added or changed: \S*package\.json\./,
  );
  expect(JSON.parse(home.read(manifest))).toEqual({ type: 'module' });
  expect(readdirSync(join(home.dir, home.skill))).toEqual(['SKILL.md', 'package.json']);
});

test.for([
  ['bin/made-up', 'Kept ~/bin/made-up, which is no longer', true],
  ['lib/node_modules/made-up/notes', 'Kept what you added or changed', false],
] as const)('the undo of an npm tool keeps the user’s %s', async ([file, said, hasCommand]) => {
  const home = makeUser();
  await serveNpmPackage(home, 'made-up');
  home.skill(
    'a',
    requires({ bins: ['made-up'] }, { install: [{ kind: 'node', package: 'made-up' }] }),
    '',
    '.claude/skills',
  );
  await home.run('install-missing', 'a', '--yes');
  rmSync(join(home.dir, file), { force: true });
  home.write(file, '#!/bin/sh\n# mine\n', 0o755);
  expect(await home.run('uninstall', 'made-up', '--yes')).toContain(said);
  expect([home.read(file), existsSync(join(home.bin, 'made-up')), await home.installed()]).toEqual([
    '#!/bin/sh\n# mine\n',
    hasCommand,
    [],
  ]);
});

test('an undo that leaves the tool in place has failed, whatever its exit code', async () => {
  const home = makeUser();
  home.tool('cargo', `[ "$1" = install ] || exit 0; ${creates('$HOME/.cargo/bin/made-up')}`);
  home.env.PATH += `:${join(home.dir, '.cargo/bin')}`;
  home.tool('cc');
  home.skill(
    'a',
    { dependencies: [{ command: 'made-up', install: 'cargo install made-up' }] },
    '',
    '.claude/skills',
  );
  await home.run('install-missing', 'a', '--yes');
  const { exitCode, stdout } = await home.cli(['uninstall', 'made-up', '--yes']);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('still installed: ~/.cargo/bin/made-up')]);
  expect(await home.installed()).toEqual(['made-up']);
});
