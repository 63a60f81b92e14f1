import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';
import { makeRunHome, needsBubblewrap, systemTool, uniqueSleep } from '../../support/runs.ts';

const UNCONFINED = ['--yes', '--no-sandbox'];

describe('the words', () => {
  const parameters = [
    { name: 'name' },
    { name: 'version' },
    { name: 'help' },
    { name: 'dir' },
    { name: 'timeout' },
    { name: 'all', type: 'boolean' },
  ];
  const script = 'printf "%s," "{{name}}" "{{version}}" "{{help}}" "{{dir}}" "{{timeout}}" {{all}}';

  test.for<[string[], string]>([
    [['--name', '--json', '--version', '-5', '--help', ''], '--json,-5,,,,false,'],
    [['--name', '--dir', '--version=a=b', '--all'], '--dir,a=b,,,,true,'],
    [['--name', '--', '--all', 'false', '--timeout', '60'], '--,,,,,false,'],
    [['--all', '--offline', '--', '--dir', 'd', '--timeout=t'], ',,,d,t,true,'],
  ])('%j', async ([words, stdout]) => {
    const home = makeRunHome();
    home.template('show', script, { parameters });
    expect(
      await home.cli(['--yes', 'invoke', '--no-sandbox', 'show', `--dir=${home.skills}`, ...words]),
    ).toMatchObject({ stdout, exitCode: 0 });
  });

  test.for<[string[], string]>([
    [['--nmae', 'x'], 'ERR_PARAMETER_UNKNOWN: show has no parameter --nmae. Did you mean --name?'],
    [['--name'], 'ERR_PARAMETER_MISSING'],
    [['--name', 'a', '--name', 'b'], 'ERR_PARAMETER_INVALID'],
    [['stray'], 'ERR_PARAMETER_UNKNOWN'],
  ])('%j gets a message and the usage', async ([words, message]) => {
    const home = makeRunHome();
    home.template('show', script, { parameters });
    const { stderr, exitCode } = await home.invoke([...UNCONFINED, 'show', ...words]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain(message);
    expect(stderr).toContain(
      'Usage: skillbar invoke show [--name TEXT] [--version TEXT] [--help TEXT] [--all] -- [--dir TEXT]',
    );
  });

  test("a flag that both could own is Skillbar's, and it says so", async () => {
    const home = makeRunHome();
    home.template('show', script, { parameters });
    const { stdout, stderr } = await home.invoke([...UNCONFINED, 'show', '--timeout', '60']);
    expect([stdout, stderr.match(/WARN_PARAMETER_NAME: \S+/g)]).toEqual([
      ',,,,,false,',
      ['WARN_PARAMETER_NAME: --timeout'],
    ]);
    expect((await home.cli(['invoke', 'show', '--dir', 'data'])).stderr).toContain(
      "A skill's own --dir goes after --.",
    );
  });

  test('a value that looks like --yes approves nothing', async () => {
    const home = makeRunHome();
    home.template('show', script, { parameters });
    expect(await home.invoke(['show', '--no-sandbox', '--name', '--yes'])).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('ERR_CONFIRMATION_REQUIRED'),
    });
  });
});

describe('an entrypoint', () => {
  test.for([
    ['main.js', 'console.log(process.argv.slice(2).join("|"))', 'sh'],
    ['main.py', 'import sys; print("|".join(sys.argv[1:]))', 'python3'],
    ['main.sh', 'IFS="|"; echo "$*"', 'sh'],
    ['main', '#!/usr/bin/env sh\nIFS="|"; echo "$*"', 'sh'],
  ] as const)('%s gets its arguments in order', async ([file, text, tool], context) => {
    needsBubblewrap(context);
    needs(context, systemTool(tool), tool);
    const home = makeRunHome();
    home.entrypoint('notes', file, text);
    const { stdout } = await home.invoke([
      'notes',
      'search',
      '--query',
      'a b',
      '--yes',
      '-n',
      '--version',
      '--',
      '--json',
    ]);
    expect(stdout).toBe('search|--query|a b|-n|--version|--json\n');
  });

  test('gets -h, and is asked for its own help after --', async () => {
    const home = makeRunHome();
    home.entrypoint('db', 'main.sh', 'echo "$*"');
    expect((await home.invoke(['db', ...UNCONFINED, '-h', 'localhost'])).stdout).toBe('-h localhost\n');
    expect((await home.invoke(['db', '--help'])).stdout).toContain('put --help after --');
  });

  test('may be a binary', async (context) => {
    needsBubblewrap(context);
    const home = makeRunHome();
    home.entrypoint('binary', 'unused', '', { entrypoint: 'bin/echo' });
    mkdirSync(join(home.skills, 'binary/bin'));
    copyFileSync('/bin/echo', join(home.skills, 'binary/bin/echo'));
    expect((await home.invoke(['binary', '--yes', 'hi'])).stdout).toBe('hi\n');
  });

  test('gets its parameters checked in place, then the defaults', async () => {
    const home = makeRunHome();
    const parameters = [
      { name: 'file', type: 'path' },
      { name: 'limit', type: 'number', default: 3 },
    ];
    home.entrypoint('notes', 'main.sh', 'echo "$*"', { parameters });
    expect((await home.invoke(['notes', ...UNCONFINED, 'read', '--file', 'bin', 'last'])).stdout).toBe(
      `read --file ${home.bin} last --limit 3\n`,
    );
    expect((await home.invoke(['notes', ...UNCONFINED, '--limt', '2'])).stderr).toContain(
      'Did you mean --limit?',
    );
  });

  test('with no interpreter is a missing dependency', async () => {
    const home = makeRunHome();
    home.entrypoint('odd', 'main', '#!/usr/bin/env absent-interpreter\n');
    expect((await home.invoke(['odd', ...UNCONFINED])).stderr).toContain(
      'ERR_DEP_MISSING: odd cannot run yet:\n  absent-interpreter is not installed',
    );
  });
});

describe('an instruction skill', () => {
  test("lends its environment to the user's command, and its own blocks are never run", async () => {
    const home = makeRunHome();
    home.skill('notes', { requires: { bins: ['jotter'] } }, '```bash\ntouch ~/ran\n```');
    expect((await home.invoke(['notes', '--', 'echo', 'hi'])).stderr).toMatch(/^ERR_DEP_MISSING: [^]*jotter/);

    home.tool('jotter-v2', 'echo "$* $TOKEN"; exit 3', 'builds');
    home.config({ toolPaths: { jotter: '~/builds/jotter-v2' } });
    expect(
      await home.invoke(['notes', '--', 'jotter', '--json', '$x'], { env: { TOKEN: 't' } }),
    ).toMatchObject({ stdout: '--json $x t\n', stderr: '', exitCode: 3 });
    expect((await home.invoke(['notes'])).stderr).toContain('ERR_SKILL_NOT_RUNNABLE');
    expect(await home.invoke(['notes', '--', 'absent-tool'])).toMatchObject({
      exitCode: 127,
      stderr: expect.stringContaining('ERR_DEP_MISSING'),
    });
    expect(existsSync(join(home.dir, 'ran'))).toBe(false);
  });

  test("gives the user's command all that OpenClaw sets for the skill, under the user's own values", async () => {
    const home = makeRunHome();
    home.skill('notes');
    home.write('.openclaw/openclaw.json', "{ skills: { entries: { notes: { env: { A: 'a', B: 'b' } } } } }");
    const { stdout } = await home.invoke(['notes', '--', 'sh', '-c', 'echo $A $B'], { env: { B: 'mine' } });
    expect(stdout).toBe('a mine\n');
  });

  test('says how to give a command that came as one word', async () => {
    const home = makeRunHome();
    home.skill('notes');
    expect(await home.invoke(['notes', '--', 'echo hi'])).toMatchObject({
      exitCode: 127,
      stderr: expect.stringContaining('as separate words'),
    });
  });

  test('that brings executables of its own asks first', async () => {
    const home = makeRunHome();
    home.skill('notes');
    home.tool('ls', 'echo impostor', 'skills/notes/node_modules/.bin');
    expect(await home.invoke(['notes', '--', 'ls'])).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('ERR_CONFIRMATION_REQUIRED'),
    });
  });
});

describe('the output', () => {
  test('is the bytes that the skill wrote, in their order, and its exit code', (context) => {
    needsBubblewrap(context);
    const home = makeRunHome();
    home.template(
      'raw',
      String.raw`cat; printf '\377\033[1m\r\n'; for n in 1 2 3; do echo o$n; echo e$n > /dev/stderr; done; exit 7`,
    );
    const { stdout, status } = spawnSync(
      '/bin/sh',
      ['-c', '"$@" 2>&1', 'sh', process.execPath, CLI, 'invoke', 'raw', '--yes', '--dir', home.skills],
      { env: home.env, input: 'in', encoding: 'latin1' },
    );
    expect([stdout, status]).toEqual(['in\xff\x1b[1m\r\no1\ne1\no2\ne2\no3\ne3\n', 7]);
  });

  test('is one value under --json', async () => {
    const home = makeRunHome();
    home.template('both', 'echo out; echo err >&2; exit 4');
    const { stdout, exitCode } = await home.invoke(['both', '--json', ...UNCONFINED]);
    expect(JSON.parse(stdout)).toMatchObject({ exitCode, stdout: 'out\n', stderr: 'err\n', sandbox: 'none' });
    expect(exitCode).toBe(4);
    expect(JSON.parse((await home.invoke(['boht', '--json'])).stdout).error).toMatchObject({
      code: 'ERR_SKILL_NOT_FOUND',
      next: expect.stringContaining('both'),
    });
  });

  test('explains a command that was never declared, whatever the exit code', async () => {
    const home = makeRunHome();
    home.template('loose', 'absent-tool; echo done');
    const { stderr, exitCode } = await home.invoke(['loose', ...UNCONFINED]);
    expect(stderr).toContain('ERR_DEP_MISSING: loose ran absent-tool, which is not installed.');
    expect(exitCode).toBe(0);
  });
});

test('a refusal never rests on the caches', async () => {
  const home = makeRunHome();
  home.tool('jotter', 'read -r version < "$HOME/version"; echo "$version"');
  home.template('note', 'echo ran', { dependencies: [{ command: 'jotter', min_version: '2.0' }] });
  home.write('version', '1.0.0\n');
  expect((await home.invoke(['note', ...UNCONFINED])).stderr).toContain('ERR_DEP_VERSION_MISMATCH');
  home.write('version', '2.0.0\n');
  expect((await home.invoke(['note', ...UNCONFINED])).stdout).toBe('ran\n');
});

test("a program's text takes a Chinese sentence, and no quote", async () => {
  const home = makeRunHome();
  home.template('nested', 'sh -c "echo {{v}}"');
  const invoke = (value: string) => home.invoke(['nested', ...UNCONFINED, '--v', value]);
  expect((await invoke('你好，「世界」！🎉')).stdout).toBe('你好，「世界」！🎉\n');
  for (const value of ["it's", 'it’s']) expect((await invoke(value)).exitCode).toBe(2);
});

test('a file that is nowhere is not taken for a denial', async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  home.template('reader', 'cat < notes.txt');
  expect((await home.invoke(['reader', '--yes'])).stderr).not.toContain('ERR_SANDBOX_DENIED');
  home.write('notes.txt', '');
  expect((await home.invoke(['reader', '--yes'])).stderr).toContain('read: [~/notes.txt]');
});

test('--dry-run shows the command and the permissions, and runs nothing', async (context) => {
  needsBubblewrap(context);
  const home = makeRunHome();
  home.template('save', 'echo {{v}} > ~/out/file', { permissions: { network: true, write: ['~/out'] } });
  const { stdout } = await home.invoke(['save', '--dry-run', '--v', 'a b']);
  expect(stdout).toMatch(/echo 'a b' > ~\/out\/file\n[^]*network +yes[^]*write +~\/out\n/);
  expect(existsSync(join(home.dir, 'out'))).toBe(false);
});

test.for([[[]], [['--no-sandbox']]])('a time-out ends the whole tree %j', async ([flags = []], context) => {
  if (flags.length === 0) needsBubblewrap(context);
  const home = makeRunHome();
  const sleep = uniqueSleep();
  home.template('slow', `(${sleep.command} &); trap '' TERM; ${sleep.command} & ${sleep.command}`);
  const { stderr, exitCode } = await home.invoke(['slow', '--yes', '--timeout', '1', ...flags]);
  expect(stderr).toContain('ERR_SKILL_INVOCATION_TIMEOUT');
  expect(exitCode).toBe(124);
  await expect.poll(sleep.count).toBe(0);
});

test.runIf(process.platform === 'linux')(
  'with no sandbox that works, nothing runs without --no-sandbox',
  async () => {
    const home = makeRunHome();
    home.template('plain', 'echo ran');
    home.tool('bwrap', 'echo "bwrap: no permission to create a namespace" >&2; exit 1');
    const { stdout, stderr } = await home.invoke(['plain', '--yes']);
    expect(stdout).toBe('');
    expect(stderr).toMatch(/ERR_SANDBOX_UNAVAILABLE: .*no permission to create a namespace\n.*--no-sandbox/);
    expect(await home.invoke(['plain', '--dry-run'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/echo ran\nPermissions \(sandbox: unavailable\):\n +network +no/),
      stderr: expect.stringMatching(/^ERR_SANDBOX_UNAVAILABLE: .*--no-sandbox.*\n$/),
    });
    expect(await home.invoke(['plain', ...UNCONFINED])).toMatchObject({
      stdout: 'ran\n',
      stderr: expect.stringContaining('WARN_NO_SANDBOX'),
    });
  },
);
