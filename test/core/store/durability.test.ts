import { chmodSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { CLI, makeHome, requires } from '../../support/home.ts';

const CONFIG = '.skillbar/config.yaml';
const KILLER = join(import.meta.dirname, 'kill-at-step.cjs');

type Home = ReturnType<typeof makeHome>;

/** Runs the CLI unable to make any file longer than 512 bytes (1,024 with bash as sh), as on a disk that fills up. */
function onFullDisk(home: Home, ...args: string[]) {
  const argv = [
    '-c',
    'ulimit -f 1; exec "$@"',
    'sh',
    process.execPath,
    // A full disk sends no signal, as this limit does.
    '--import=data:text/javascript,process.on("SIGXFSZ",()=>{})',
    CLI,
    ...args,
    '--dir',
    home.skills,
  ];
  return execa('/bin/sh', argv, { env: home.env, extendEnv: false, reject: false });
}

test.each([
  { file: CONFIG, command: ['mute'], namesIn: (text: string) => Object.keys(parse(text).skills) },
  {
    file: '.skillbar/state/trust.json',
    command: ['trust'],
    namesIn: (text: string) => Object.keys(JSON.parse(text).skills),
  },
])(
  'a kill at each step of writing $file leaves the old or the new file',
  async ({ file, command, namesIn }) => {
    const home = makeHome();
    for (const name of ['old', 'new'])
      home.write(`skills/${name}.SKILL.md`, `---\nname: ${name}\ndescription: d\n---\necho hi\n`);
    const run = (name: string, env = {}) => home.cli([...command, name, '--dir', home.skills], { env });
    expect((await run('old')).exitCode).toBe(0);
    const before = home.read(file);

    const counts: number[] = [];
    for (let step = 0; step < 30; step++) {
      home.write(file, before);
      const result = await run('new', { NODE_OPTIONS: `--require "${KILLER}"`, KILL_AT_STEP: String(step) });
      const names = namesIn(home.read(file));
      expect(names[0]).toBe(namesIn(before)[0]);
      if (result.exitCode === 0) break;
      expect(result.signal).toBe('SIGKILL');
      counts.push(names.length);
      // Waiting for it to go stale is the next test's matter.
      rmSync(join(home.dir, `${file}.lock`), { recursive: true, force: true });
    }
    // Kills fell on both sides of the rename, and the last run went through.
    expect(new Set(counts)).toEqual(new Set([1, 2]));
    expect(namesIn(home.read(file))).toHaveLength(2);
    // What the killed writers left is gone.
    expect(readdirSync(dirname(join(home.dir, file))).filter((name) => /\.(yaml|json)\./.test(name))).toEqual(
      [],
    );
  },
);

test('writers that all meet a stale lock at once lose nothing', async () => {
  const home = makeHome();
  const names = Array.from({ length: 8 }, (_, index) => `skill-${index}`);
  for (const name of names) home.skill(name);
  home.write(CONFIG, '# mine\ncacheTtl: 100\n');
  mkdirSync(join(home.dir, `${CONFIG}.lock`));
  const results = await Promise.all(names.map((name) => home.cli(['mute', name, '--dir', home.skills])));
  expect(results.map(({ exitCode }) => exitCode)).toEqual(names.map(() => 0));
  expect(Object.keys(parse(home.read(CONFIG)).skills).sort()).toEqual(names);
  expect(home.read(CONFIG)).toContain('# mine');
  expect(readdirSync(join(home.dir, '.skillbar')).sort()).toEqual(['cache', 'config.yaml']);
});

test('a full disk gives a report with a warning, and cuts no file short', async () => {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['no-such-tool'] }));
  const config = `${'# a long comment\n'.repeat(200)}cacheTtl: 100\n`;
  home.write(CONFIG, config);

  const health = await onFullDisk(home, 'health', '--json');
  expect(JSON.parse(health.stdout)).toMatchObject({
    unavailable: 1,
    problems: [{ code: 'WARN_CACHE_NOT_SAVED' }],
  });
  const mute = await onFullDisk(home, 'mute', 'notes');
  expect(mute).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('ERR_WRITE_FAILED') });
  expect(home.read(CONFIG)).toBe(config);
});

test('a folder that cannot be written gives a report with a warning', async () => {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['no-such-tool'] }));
  // Root ignores a folder's mode, but can no more write below a file than anyone.
  const folder = join(home.dir, 'locked');
  if (process.getuid?.() === 0) home.write('locked', '');
  else mkdirSync(folder, 0o555);
  onTestFinished(() => chmodSync(folder, 0o755));
  const run = (...args: string[]) =>
    home.cli([...args, '--dir', home.skills], { env: { SKILLBAR_HOME: folder } });

  expect(await run('health')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('1 skill needs attention'),
    stderr: expect.stringContaining('WARN_CACHE_NOT_SAVED'),
  });
  expect(await run('mute', 'notes')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('ERR_WRITE_FAILED'),
  });
});

test('a damaged config is reported with its line, and left as it is', async () => {
  const home = makeHome();
  home.skill('notes');
  const damaged = '# mine\ncacheTtl: 100\ntoolPaths: nonsense: here\n';
  home.write(CONFIG, damaged);
  for (const command of [['health'], ['mute', 'notes']]) {
    const { exitCode, stderr } = await home.cli([...command, '--dir', home.skills]);
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/^ERR_CONFIG_INVALID: .*config\.yaml:3: /);
  }
  expect(home.read(CONFIG)).toBe(damaged);
});

test('a FIFO in place of a file is named at once', async () => {
  const home = makeHome();
  home.skill('notes');
  const run = (...args: string[]) => home.cli([...args, '--dir', home.skills]);
  const asFifo = async (path: string) => {
    rmSync(join(home.dir, path), { force: true });
    await execa('mkfifo', [join(home.dir, path)]);
  };
  await run('health');
  for (const name of readdirSync(join(home.dir, '.skillbar/cache'))) {
    if (name.endsWith('.json')) await asFifo(`.skillbar/cache/${name}`);
  }
  expect(await run('health')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('WARN_CACHE_NOT_READ'),
  });
  await asFifo(CONFIG);
  expect(await run('health')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^ERR_CONFIG_INVALID: .*not a regular file/),
  });
});
