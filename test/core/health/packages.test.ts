import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, type TestContext } from 'vitest';
import { managedVenv } from '../../../src/core/host/python-environment.ts';
import { has, makeMachine, realTool, statuses } from '../../support/checks.ts';
import { requires } from '../../support/home.ts';
import { sh } from '../../support/inferred.ts';
import { needs } from '../../support/needs.ts';

const python = (...packages: string[]) => ({ type: 'python', packages });

/** A machine with a real Python. */
function withPython(context: TestContext) {
  const real = realTool('python3');
  needs(context, real, 'python3');
  const machine = makeMachine();
  machine.spy('python3', `exec '${real}' "$@"`);
  const ask = (interpreter: string, expression: string) =>
    execFileSync(interpreter, ['-c', `import site; print(${expression})`], {
      env: machine.env,
      encoding: 'utf8',
    }).trim();
  return {
    ...machine,
    userSite: ask(real, 'site.getusersitepackages()'),
    /** Returns its site-packages. */
    venv(folder: string, ...flags: string[]) {
      execFileSync(real, ['-m', 'venv', '--without-pip', ...flags, folder]);
      return ask(join(folder, 'bin/python'), 'site.getsitepackages()[0]');
    },
    install(site: string, name: string, version: string) {
      machine.write(`${site}/${name}/__init__.py`, 'raise SystemExit("imported")');
      machine.write(`${site}/${name}-${version}.dist-info/METADATA`, `Name: ${name}\nVersion: ${version}\n`);
    },
  };
}

describe('Python packages', () => {
  test.for(['cv2/__init__.py', 'cv2.cpython-311-x86_64-linux-gnu.so'])(
    'OpenCV is found by %s, whoever built it',
    async (file, context) => {
      const machine = withPython(context);
      machine.needing('s', python('opencv-python'));
      const site = machine.venv(join(machine.skills, 's/.venv'));
      expect(await machine.check()).toMatchObject({ state: 'missing' });
      machine.write(`${site}/${file}`, '');
      expect(await machine.check()).toMatchObject({ state: 'ok' });
    },
  );

  test('are read from disk each time, under any spelling, and the interpreter is asked only when its folders change', async (context) => {
    const machine = withPython(context);
    machine.needing('s', python('My.Widget[fast]>=2.0'));
    expect(await machine.check()).toMatchObject({ kind: 'python', state: 'missing' });
    machine.install(machine.userSite, 'my_widget', '2.1.0');
    expect(await machine.check()).toMatchObject({ state: 'ok', version: '2.1.0' });
    rmSync(machine.userSite, { recursive: true });
    expect(await machine.check()).toMatchObject({ state: 'missing' });
    const asked = () => machine.starts().filter((start) => start.includes('getusersitepackages')).length;
    const before = asked();
    machine.needing('s', python('other-widget'));
    expect(await machine.check()).toMatchObject({ name: 'other-widget', state: 'missing' });
    expect([before > 0, asked()]).toEqual([true, before]);
  });

  test('follow PEP 440', async (context) => {
    const machine = withPython(context);
    machine.install(machine.userSite, 'widget', '2.0.0rc1');
    machine.install(machine.userSite, 'gadget', '1.10.post1');
    const wanted = {
      a: 'widget>=2.0',
      b: 'widget>=1.9',
      c: 'gadget~=1.9',
      d: 'gadget==1.10.*',
      e: 'gadget>=1,!=1.10.*',
      f: 'json',
      g: 'sys',
    };
    for (const [name, requirement] of Object.entries(wanted)) machine.needing(name, python(requirement));
    expect(statuses(await machine.report())).toEqual({
      a: 'unavailable',
      b: 'ready',
      c: 'ready',
      d: 'ready',
      e: 'unavailable',
      f: 'ready',
      g: 'ready',
    });
  });

  test("are looked for in the skill's own venv alone, unless that takes in the system's", async (context) => {
    const machine = withPython(context);
    machine.install(machine.userSite, 'gadget', '1.0');
    machine.needing('s', python('widget', 'gadget'));
    const venv = join(machine.skills, 's/.venv');
    machine.install(machine.venv(venv), 'widget', '1.0');
    expect((await machine.report()).skills[0]?.dependencies).toMatchObject([
      { state: 'ok', path: venv, hiddenFromAgents: true },
      { state: 'missing', path: venv },
    ]);
    machine.venv(venv, '--system-site-packages');
    expect(statuses(await machine.report())).toEqual({ s: 'ready' });
  });

  test("count in a venv that the settings name, with a warning about agents, and not in Skillbar's old one", async (context) => {
    const machine = withPython(context);
    machine.install(machine.userSite, 'common', '1.0');
    machine.install(
      machine.venv(managedVenv(machine.session().places), '--system-site-packages'),
      'widget',
      '1.0',
    );
    machine.install(machine.venv(join(machine.dir, 'venvs/b')), 'gadget', '1.0');
    machine.config({ skills: { b: { path: ['~/venvs/b/bin'] } } });
    machine.needing('a', python('widget', 'common'));
    machine.needing('b', python('gadget'));
    const hidden = {
      state: 'ok',
      hiddenFromAgents: true,
      warnings: [has("an agent's own Python will not see")],
    };
    const dependencies = (await machine.report()).skills.flatMap((row) => row.dependencies);
    expect(dependencies).toMatchObject([{ state: 'missing' }, { state: 'ok' }, hidden]);
    expect(dependencies[1]?.hiddenFromAgents).toBeUndefined();
  });

  test('are missing without a Python, and broken with a venv whose Python is gone', async () => {
    const machine = makeMachine();
    machine.needing('s', python('widget'));
    expect(await machine.check()).toMatchObject({ state: 'missing', reason: has('needs Python') });
    machine.write('skills/s/.venv/pyvenv.cfg', 'home = /opt/gone/bin\n');
    machine.link('/opt/gone/bin/python3', 'skills/s/.venv/bin/python3');
    expect(await machine.check()).toMatchObject({
      state: 'broken',
      reason: has('/opt/gone/bin/python3 is gone'),
    });
  });
});

describe('an environment of the skill’s with only its packages', () => {
  const SITE = 'skills/s/.venv/lib/python3.11/site-packages';

  test.each([[[]], [['pyvenv.cfg']]])('and %j is read, with a warning', async (files) => {
    const machine = makeMachine();
    machine.needing('s', python('widget>=2', 'gadget'));
    machine.write(`${SITE}/widget-2.1.dist-info/METADATA`, '');
    for (const file of files) machine.write(`skills/s/.venv/${file}`, '');
    expect((await machine.report()).skills[0]?.dependencies).toMatchObject([
      { state: 'ok', version: '2.1', warnings: [has('no Python of its own')] },
      { state: 'missing', path: join(machine.skills, 's/.venv') },
    ]);
  });

  test.each([
    ['python_version >= "3.8"', true],
    ['python_version < "3.9"', false],
    ['"3.11" == python_version', true],
    ["python_version ~= '3.10' and python_full_version != '3.11.*'", false],
    ['sys_platform=="win32"', false],
    ['sys_platform != "win32" # for the pipes', true],
    ['platform_system == "Linux" and os_name == "posix"', true],
    ['os_name == "nt" and python_version > "3" or platform_machine == "x86_64"', true],
    ['(os_name == "posix" or sys_platform == "darwin") and platform_machine in "arm64 aarch64"', false],
    ['"linux" not in sys_platform', false],
    ['extra == "test"', false],
    ['platform_release >= "20"', true],
  ])('on Linux with Python 3.11, a package for %s is needed: %s', async (marker, isNeeded) => {
    const machine = makeMachine();
    machine.needing('s', python(`widget>=2; ${marker}`));
    machine.write(`${SITE}/other.py`, '');
    const [row] = (await machine.report({ host: { os: 'linux', arch: 'x64' } })).skills;
    expect(row).toMatchObject(
      isNeeded
        ? { status: 'unavailable', dependencies: [{ name: 'widget', wanted: '>=2', required: true }] }
        : { status: 'ready', dependencies: [] },
    );
  });

  test('has only the bound that is meant for its Python', async () => {
    const machine = makeMachine();
    machine.needing('s', python('widget<2; python_version < "3.9"', 'widget>=2; python_version >= "3.9"'));
    machine.write(`${SITE}/widget-2.1.dist-info/METADATA`, '');
    expect((await machine.report()).skills[0]?.dependencies).toMatchObject([{ state: 'ok', wanted: '>=2' }]);
  });
});

describe('Node packages', () => {
  test.each([
    ['skills/s/node_modules', '2.1.0', 'ok'],
    ['node_modules', '1.0.0', 'wrong-version'],
    ['lib/node_modules', '2.1.0', 'ok'],
    ['skills/t/node_modules', '2.1.0', 'missing'],
  ])('one in ~/%s at %s is %s', async (folder, version, state) => {
    const machine = makeMachine();
    machine.skill('s', requires({ npm: ['@acme/widget@^2'] }));
    machine.write(`${folder}/@acme/widget/package.json`, JSON.stringify({ version }));
    expect(await machine.check()).toMatchObject({ kind: 'node', state });
  });

  test('a global copy does not serve a script that loads it, though the skill declares it', async () => {
    const machine = makeMachine();
    machine.tool('node', 'echo v22.12.0');
    machine.skill('s', requires({ npm: ['inkwell'] }), sh('node a.js'));
    machine.write('skills/s/a.js', "require('inkwell');");
    machine.write('lib/node_modules/inkwell/package.json', '{ "bin": "cli.js" }');
    expect((await machine.report()).skills[0]?.status).toBe('at-risk');
    machine.write('skills/s/node_modules/inkwell/package.json', '{}');
    expect((await machine.report()).skills[0]?.status).toBe('ready');
  });

  test.each([
    ['server/a.js', 'server', 'ok'],
    ['server/deep/a.js', '.', 'ok'],
    ['a.js', 'scripts', 'missing'],
  ])('for %s, one in %s is %s, as it is for Node', async (script, folder, state) => {
    const machine = makeMachine();
    machine.skill('s', {}, sh(`node ${script}`));
    const file = machine.write(`skills/s/${script}`, "require('inkwell');");
    machine.write(`skills/s/${folder}/node_modules/inkwell/package.json`, '{}');
    machine.write(`skills/s/${folder}/node_modules/inkwell/index.js`, '');
    expect(spawnSync(process.execPath, [file]).status === 0).toBe(state === 'ok');
    expect(
      (await machine.report()).skills[0]?.dependencies.find(({ kind }) => kind === 'node'),
    ).toMatchObject({ state });
  });
});

describe('packages of a manager', () => {
  const host = { os: 'linux' } as const;
  const named = (manager: string, name: string) => ({ type: 'package', manager, name });

  test('one that the catalog knows counts by its command, whoever installed that', async () => {
    const machine = makeMachine();
    machine.needing('s', named('brew', 'ripgrep'));
    expect(await machine.check()).toMatchObject({
      state: 'missing',
      checkedAs: { kind: 'command', name: 'rg' },
    });
    machine.tool('rg', 'echo ripgrep 14.1.0');
    expect(await machine.check()).toMatchObject({ state: 'ok', version: '14.1.0' });
  });

  test.each([
    ['brew', 'dpkg-query', 'ii  libwidget-dev 1:2.4-1', '2.4-1'],
    ['apt', 'dpkg-query', 'rc  widget 2.4-1', undefined],
    ['apt', 'rpm', 'widget 2.4', '2.4'],
    ['apt', 'pacman', 'widget 2.4-1', '2.4-1'],
    ['apk', 'apk', 'widget-2.4-r1', '2.4'],
    ['apk', 'apk', 'widget-2.4-r1 - A widget', '2.4'],
    ['gem', 'gem', 'widget (2.4, 2.3)', '2.4'],
    ['cargo', 'cargo', 'widget v2.4.0:\n    wdg', '2.4.0'],
  ])('one of %s is asked of %s', async (manager, program, listing, version) => {
    const machine = makeMachine();
    machine.tool(program, `echo '${listing}'`);
    machine.needing('s', named(manager, 'widget'));
    const found = await machine.check({ host });
    expect([found.state, found.version]).toEqual([version ? 'ok' : 'missing', version]);
  });

  test('with no manager to ask, or one that fails, it is unknown', async () => {
    const machine = makeMachine();
    machine.needing('s', named('brew', 'widget'));
    expect(await machine.check()).toMatchObject({ state: 'unknown' });
    machine.tool('dpkg-query', 'echo "error: parsing file" >&2; exit 2');
    expect(await machine.check({ host })).toMatchObject({ state: 'unknown', reason: has('parsing file') });
  });

  test.each([
    ['Cellar/widget/2.9', 'Cellar/widget/2.10'],
    ['Caskroom/widget/.metadata', 'Caskroom/widget/2.10'],
  ])('Homebrew’s are read from its folders, even when it cannot list them: %s', async (...folders) => {
    const machine = makeMachine();
    machine.tool('brew', 'echo "Error: Refusing to load cask from untrusted tap" >&2; exit 1');
    machine.needing('s', named('brew', 'widget'));
    expect(await machine.check()).toMatchObject({ state: 'missing' });
    for (const folder of folders) machine.write(`${folder}/file`, '');
    expect(await machine.check()).toMatchObject({ state: 'ok', version: '2.10' });
  });

  test('a bare list is sorted by the catalog, and what stays unclear is unknown', async (context) => {
    const machine = withPython(context);
    machine.venv(join(machine.skills, 's/.venv'));
    machine.tool('widget');
    machine.skill('team-login');
    machine.needing('s', 'jq', 'torch>=2.0', 'widget', 'team-login', 'something-else', 'ripgrep');
    const [row] = (await machine.report()).skills;
    expect(row?.dependencies.map(({ name, state, kind }) => [name, state, kind])).toEqual([
      ['jq', 'missing', 'command'],
      ['torch', 'missing', 'python'],
      ['widget', 'ok', 'command'],
      ['team-login', 'ok', 'package'],
      ['something-else', 'unknown', 'package'],
      ['ripgrep', 'missing', 'package'],
    ]);
  });
});
