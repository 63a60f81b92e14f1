import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { serve, sha256, tarGz, wheel, zip } from '../support/archives.ts';
import { makeHome, requires } from '../support/home.ts';
import { needs } from '../support/needs.ts';
import { serveNpmPackage } from '../support/npm-registry.ts';
import { treeOf } from '../support/tree.ts';

type Home = ReturnType<typeof makeHome>;

// Skillbar's own records, and caches.
const KEPT = /^(\.skillbar$|\.cache|\.npm$)/;

async function uninstalls(home: Home, before: object) {
  const { exitCode, stderr } = await home.cli(['uninstall', 'made-up', '--yes', '--dir', home.skills]);
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  expect([treeOf(home.dir, KEPT), existsSync(join(home.dir, '.skillbar/data'))]).toEqual([before, false]);
}

async function installs(home: Home) {
  expect((await home.health()).unavailable).toBe(1);
  const { exitCode, stdout, stderr } = await home.cli(['install-missing', '--yes', '--dir', home.skills]);
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  const [skill] = (await home.health()).skills;
  expect(skill.status).toBe('ready');
  return { stdout, dependency: skill.dependencies[0] };
}

function inLoginShell(home: Home, command: string) {
  return spawnSync('/bin/sh', ['-l', '-c', command], { env: home.env, encoding: 'utf8' }).stdout;
}

function withPython(home: Home) {
  const { status, stdout } = spawnSync('python3', ['-c', 'import ensurepip, sys; print(sys.executable)'], {
    encoding: 'utf8',
  });
  if (status !== 0) return false;
  symlinkSync(realpathSync(stdout.trim()), join(home.bin, 'python3'));
  const links = dirname(home.write(...wheel('made-up', '1.2.0', 'def main():\n    print("from pip")\n')));
  return Object.assign(home.env, {
    PIP_NO_INDEX: '1',
    PIP_FIND_LINKS: links,
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
  });
}

test('npm installs from a registry on loopback', async (context) => {
  const npm = join(dirname(process.execPath), 'npm');
  needs(context, existsSync(npm), 'npm beside node');
  const home = makeHome();
  await serveNpmPackage(home, 'made-up');
  home.skill('a', requires({ bins: ['made-up'] }, { install: [{ kind: 'node', package: 'made-up' }] }));
  await installs(home);
  expect(inLoginShell(home, '~/bin/made-up')).toBe('made-up 1.0.0\n');
});

test('a wheel reaches the plain python3, after all of its own folders, and can be taken back', async (context) => {
  const home = makeHome();
  needs(context, withPython(home), 'python3 with venv');
  home.skill('a', { dependencies: [{ type: 'python', packages: ['made-up>=1.0', 'made-too'] }] });
  // The newer one needs a newer `made-base` than this Python has, which would come first and break it.
  home.write(...wheel('made-too', '1.0', '', ['made-base']));
  home.write(...wheel('made-too', '2.0', '', ['made-base>=2']));
  home.write(...wheel('made-base', '2.0', ''));
  const user = inLoginShell(home, '~/bin/python3 -m site --user-site').trim();
  home.write(
    join(user, 'made_base-1.0.dist-info/METADATA'),
    'Metadata-Version: 2.1\nName: made-base\nVersion: 1.0\n',
  );
  const before = treeOf(home.dir, KEPT);

  const { stdout, dependency } = await installs(home);
  expect([dependency.version, stdout]).toEqual([
    '1.2.0',
    expect.stringMatching(/\$ .*\n +\d\. .*\n[^$]* +\d\. /),
  ]);
  const script =
    'import sys, made_up, importlib.metadata as m; made_up.main(); print(m.version("made-too"), made_up.__file__.startswith(sys.path[-1]))';
  expect(inLoginShell(home, `~/bin/python3 -c '${script}'`)).toBe('from pip\n1.0 True\n');

  // A new minor version of Python has a user site of its own.
  const pth = join(
    user,
    readdirSync(user).find((name) => name.endsWith('.pth'))!,
  );
  renameSync(pth, join(home.dir, '.cache.pth'));
  await installs(home);
  expect((await home.cli(['uninstall', 'made-too', '--yes', '--dir', home.skills])).exitCode).toBe(0);
  expect(
    inLoginShell(home, '~/bin/python3 -c "import made_up; made_up.main(); import made_too" || echo gone'),
  ).toBe('from pip\ngone\n');
  await uninstalls(home, before);
}, 120_000);

test('a Node library reaches the scripts that an agent writes in any folder', async (context) => {
  needs(context, existsSync(join(dirname(process.execPath), 'npm')), 'npm beside node');
  const home = makeHome();
  await serveNpmPackage(home, 'made-up');
  const body =
    "Write a script. Install: `npm install -g made-up`\n\n```javascript\nconst made = require('made-up');\n```";
  home.skill('a', {}, body);
  const before = treeOf(home.dir, KEPT);
  const { exitCode, stderr } = await home.cli(['install-missing', 'a', '--yes', '--dir', home.skills]);
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  expect(inLoginShell(home, `cd / && node -p "require('made-up')"`)).toBe('from made-up\n');
  await uninstalls(home, before);
});

test('a command from a wheel is linked onto the PATH', async (context) => {
  const home = makeHome();
  needs(context, withPython(home), 'python3 with venv');
  home.skill('a', requires({ bins: ['made-up'] }, { install: [{ kind: 'pip', package: 'made-up' }] }));
  // On a machine that has uv or pipx, pip is only the next recipe.
  const plan = JSON.parse(
    (await home.cli(['install-missing', '--dry-run', '--json', '--dir', home.skills])).stdout,
  );
  const { id } = [...plan.steps, ...plan.fallbacks].find(
    (step) => step.via === 'pip' && step.needs.length > 0,
  );
  const { exitCode, stderr } = await home.cli([
    'install-missing',
    '--yes',
    '--step',
    id,
    '--dir',
    home.skills,
  ]);
  expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
  expect(inLoginShell(home, 'made-up')).toBe('from pip\n');
});

test('a download comes from a loopback server, and stays in its own folder', async () => {
  const home = makeHome();
  const archive = tarGz([{ path: 'v1/bin/made-up', text: '#!/bin/sh\necho from a download\n' }]);
  const url = `${await serve({ '/made-up.tar.gz': archive })}/made-up.tar.gz`;
  const install = [
    { kind: 'download', url, sha256: sha256(archive), stripComponents: 1, targetDir: '~/.ssh' },
  ];
  home.skill('a', requires({ bins: ['made-up'] }, { install }));
  const before = treeOf(home.dir, KEPT);
  await installs(home);
  expect([inLoginShell(home, 'made-up'), existsSync(join(home.dir, '.ssh'))]).toEqual([
    'from a download\n',
    false,
  ]);
  await uninstalls(home, before);
});

test.runIf(process.env.SKILLBAR_TEST_GO)('go installs from a module proxy on disk', async () => {
  const home = makeHome();
  symlinkSync(process.env.SKILLBAR_TEST_GO!, join(home.bin, 'go'));
  const [module, mod] = ['example.com/made-up', 'module example.com/made-up\n\ngo 1.21\n'];
  const put = (name: string, content: string | Buffer) => home.write(`proxy/${module}/@v/${name}`, content);
  put('list', 'v1.0.0\n');
  put('v1.0.0.info', '{"Version":"v1.0.0"}');
  put('v1.0.0.mod', mod);
  const main = 'package main\n\nfunc main() { println("from go") }\n';
  put(
    'v1.0.0.zip',
    zip([
      { path: `${module}@v1.0.0/go.mod`, text: mod },
      { path: `${module}@v1.0.0/main.go`, text: main },
    ]),
  );
  const GOPROXY = pathToFileURL(join(home.dir, 'proxy')).href;
  Object.assign(home.env, { GOPROXY, GOSUMDB: 'off', GOFLAGS: '-modcacherw', CGO_ENABLED: '0' });
  home.skill('a', requires({ bins: ['made-up'] }, { install: [{ kind: 'go', module }] }));
  await installs(home);
  expect(inLoginShell(home, 'made-up 2>&1')).toBe('from go\n');
});

// It changes the machine, and takes root.
test.runIf(process.env.SKILLBAR_TEST_APT)('apt installs a small Debian package', async () => {
  const home = makeHome();
  expect(existsSync('/usr/bin/hello'), 'GNU hello must not be installed yet').toBe(false);
  onTestFinished(() => {
    spawnSync('apt-get', ['-o', 'DPkg::Lock::Timeout=60', 'purge', '-y', 'hello']);
    expect(existsSync('/usr/bin/hello')).toBe(false);
  });
  home.env.PATH += ':/usr/sbin:/sbin';
  for (const name of ['http_proxy', 'https_proxy', 'APT_CONFIG'])
    if (process.env[name]) home.env[name] = process.env[name];
  home.skill('a', { dependencies: [{ command: 'hello', install: { linux: 'apt install hello' } }] });
  expect((await installs(home)).dependency.path).toBe('/usr/bin/hello');
  await home.cli(['uninstall', 'hello', '--yes', '--dir', home.skills]);
  expect(existsSync('/usr/bin/hello')).toBe(false);
});
