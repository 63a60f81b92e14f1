import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Host } from '../../../src/core/host/host.ts';
import { readInstallLine } from '../../../src/core/install/fixes/read-install-line.ts';
import { isPackageName, MANAGERS, type Manager } from '../../../src/core/catalog/managers/list.ts';
import { entry, makeMachine } from '../../support/machine.ts';

const distro = (id: string, ...like: string[]): Partial<Host> => ({ distro: { id, like } });
const MAC: Partial<Host> = { os: 'darwin', distro: undefined };
const WINDOWS: Partial<Host> = { os: 'win32', distro: undefined };
const WINGET = '--exact --source winget --accept-source-agreements --accept-package-agreements';

describe('the exact arguments', () => {
  test.for<[Manager, Partial<Host>, string]>([
    ['brew', MAC, 'brew install pkg'],
    [
      'apt',
      distro('linuxmint', 'ubuntu', 'debian'),
      'sudo apt-get install -y --no-install-recommends --no-remove pkg',
    ],
    [
      'dnf',
      distro('rocky', 'rhel', 'centos', 'fedora'),
      'sudo dnf install -y --setopt=install_weak_deps=False pkg',
    ],
    ['pacman', distro('manjaro', 'arch'), 'sudo pacman -S --needed --noconfirm pkg'],
    [
      'zypper',
      distro('opensuse-tumbleweed', 'opensuse', 'suse'),
      'sudo zypper --non-interactive install --no-recommends pkg',
    ],
    ['apk', distro('alpine'), 'sudo apk add pkg'],
    ['winget', WINDOWS, `winget install --id pkg ${WINGET}`],
    ['scoop', WINDOWS, 'scoop install pkg'],
    ['choco', WINDOWS, 'choco install pkg -y'],
    ['npm', {}, 'npm install -g pkg'],
    ['pnpm', {}, 'pnpm add -g pkg'],
    ['yarn', {}, 'yarn global add pkg'],
    ['bun', {}, 'bun add -g pkg'],
    ['uv', {}, 'uv tool install pkg'],
    ['pipx', {}, 'pipx install pkg'],
    ['cargo', {}, 'cargo install --locked pkg'],
    ['gem', {}, 'gem install --no-document pkg --user-install --bindir ~/.local/bin'],
  ])('%s', async ([manager, facts, command]) => {
    const machine = makeMachine(facts);
    // Every distribution's manager is there, so that only os-release can tell them apart.
    machine.tools(
      'sudo',
      'cc',
      'apt-get',
      'dnf',
      'pacman',
      'zypper',
      'apk',
      facts === WINDOWS ? `${manager}.exe` : manager,
    );
    machine.env.PNPM_HOME = machine.bin;
    machine.needing('skill', ['made-up'], { kind: manager, package: 'pkg' });
    expect((await machine.commands())[0]).toBe(command);
  });

  test.for<[Manager, string, string]>([
    ['brew', 'Cellar/pkg/1.0/bin', 'brew upgrade pkg'],
    ['npm', 'lib/node_modules/pkg', 'npm install -g pkg@latest'],
    ['uv', 'uv/tools/pkg/bin', 'uv tool install --upgrade pkg'],
    ['pipx', 'pipx/venvs/pkg/bin', 'pipx upgrade pkg'],
  ])('%s upgrades the copy that it installed', async ([manager, folder, command]) => {
    const machine = makeMachine(MAC);
    machine.tools('brew', 'npm', 'uv', 'pipx');
    symlinkSync(machine.tool('made-up', 'echo 1.0.0', folder), join(machine.bin, 'made-up'));
    const packages = ['brew', 'npm', 'uv'].map((each) => ({ manager: each, name: 'pkg' }));
    machine.config({ catalog: [entry('made-up', packages, { probe: { args: ['--version'] } })] });
    machine.needing('skill', ['made-up>=2.0']);
    expect((await machine.plan()).steps).toMatchObject([
      { command, via: manager, action: 'upgrade', found: '1.0.0' },
    ]);
  });

  test.for<[Partial<Host>, string, string]>([
    [distro('debian'), 'apt-get', 'sudo apt-get install -y --no-install-recommends --no-remove sqlite3'],
    [distro('fedora'), 'dnf', 'sudo dnf install -y --setopt=install_weak_deps=False sqlite'],
    [distro('arch'), 'pacman', 'sudo pacman -S --needed --noconfirm sqlite'],
    [{ ...distro('fedora'), isRoot: true }, 'dnf', 'dnf install -y --setopt=install_weak_deps=False sqlite'],
  ])('`apt install sqlite3` is translated for %j', async ([facts, manager, command]) => {
    const machine = makeMachine(facts);
    machine.tools('sudo', manager);
    machine.skill('notes', {
      dependencies: [{ command: 'sqlite3', install: { linux: 'apt install sqlite3' } }],
    });
    expect((await machine.plan()).steps).toMatchObject([
      { command, source: 'catalog', needsConfirmation: false },
    ]);
  });

  test('a tap’s formula does not pass for the catalog’s', async () => {
    const machine = makeMachine(MAC);
    machine.tools('brew');
    machine.needing('a', ['made-up'], { kind: 'brew', tap: 'some/tap', formula: 'jq', bins: ['made-up'] });
    expect((await machine.plan()).steps).toMatchObject([
      { command: 'brew install some/tap/jq', source: 'skill', needsConfirmation: true },
    ]);
  });

  test.for([
    ['fedora', 'dnf', ['sh', '-c', 'rpm -e --test jq && dnf remove -y jq']],
    [
      'opensuse',
      'zypper',
      ['sh', '-c', 'rpm -e --test jq && zypper --non-interactive remove --clean-deps jq'],
    ],
    ['arch', 'pacman', ['pacman', '-Rs', '--noconfirm', 'jq']],
  ] as const)(
    'on %s an undo takes dependencies, and nothing that depends on the tool',
    async ([id, manager, words]) => {
      const machine = makeMachine(distro(id));
      machine.tools('sudo', manager);
      machine.needing('a', ['jq']);
      expect((await machine.plan()).steps[0]?.undo).toMatchObject([{ argv: ['sudo', ...words] }]);
    },
  );

  test('apt is told to delete its downloads, unless the system does that', async () => {
    const machine = makeMachine();
    machine.tools('sudo', 'apt-get');
    machine.needing('a', ['jq']);
    machine.write('root/var/cache/apt/archives/lock', '');
    const line = 'sudo apt-get install -y --no-install-recommends --no-remove jq';
    expect((await machine.plan()).steps).toMatchObject([
      {
        command: `${line} -o APT::Keep-Downloaded-Packages=false`,
        undo: [{ argv: ['sudo', 'dpkg', '--remove', 'jq'] }],
      },
    ]);
    machine.write('root/etc/apt/apt.conf.d/docker-clean', '');
    expect(await machine.commands()).toEqual([line]);
  });

  test.for([
    ['9.15.0', '', 'pnpm add -g pkg'],
    ['10.4.0', '', 'pnpm add -g pkg --allow-build=pkg'],
    ['11.0.0', 'bin', 'pnpm add -g pkg --allow-build=pkg'],
  ] as const)('pnpm %s puts commands in $PNPM_HOME/%s', async ([version, folder, command]) => {
    const machine = makeMachine();
    machine.tool('pnpm', `echo ${version}`);
    machine.env.PNPM_HOME = folder ? machine.dir : machine.bin;
    machine.needing('a', ['made-up'], { kind: 'pnpm', package: 'pkg', bins: ['made-up'] });
    expect((await machine.plan()).steps).toMatchObject([
      { command, doubt: undefined, leaves: { folder: machine.bin } },
    ]);
  });

  test('each package of a line is installed, the wanted one last', async () => {
    const machine = makeMachine();
    machine.tools('sudo', 'apt-get');
    const install =
      'sudo apt-get update && sudo apt-get install -y --no-install-recommends --no-remove made-up made-up-data';
    machine.skill('a', { dependencies: [{ command: 'made-up', install }] });
    expect(await machine.commands()).toEqual([
      'sudo apt-get install -y --no-install-recommends --no-remove made-up-data',
      'sudo apt-get install -y --no-install-recommends --no-remove made-up',
    ]);
  });
});

describe('package names', () => {
  const HOSTILE = [
    '-g',
    '--registry=x',
    'a b',
    'a;b',
    '$(id)',
    '`id`',
    'a\nb',
    'a\n',
    '../a',
    '/a',
    'https://x/a',
    'git+ssh://x',
    '',
    'a.rb',
    'a.whl',
  ];

  test.for(MANAGERS)('%s refuses options, paths, addresses and shell text', (manager) => {
    expect(HOSTILE.filter((name) => isPackageName(manager, name))).toEqual([]);
    const piece = fc.constantFrom(
      ...'a 1 - @ / . : = , ; & | $ ` ( " \' \\ [ ] * ~'.split(' '),
      ' ',
      '\n',
      'x.io',
    );
    const check = (name: string) =>
      !isPackageName(manager, name) || !/^[-./~]|[\s;&|$`("'\\:]|\/\.\.\//.test(name);
    fc.assert(fc.property(fc.string({ unit: piece, maxLength: 6 }), check), { seed: 5, numRuns: 3000 });
  });

  test('apt is never told to remove a package, nor Chocolatey to take them all', () => {
    expect(isPackageName('choco', 'ALL')).toBe(false);
    expect(['sudo-', 'g++'].map((name) => isPackageName('apt', name))).toEqual([false, true]);
  });

  test('a refused name is explained, and is in no command', async () => {
    const machine = makeMachine();
    machine.tools('npm');
    machine.needing('a', ['made-up'], { kind: 'node', package: '--registry=http://localhost' });
    const plan = await machine.plan();
    expect([...plan.steps, ...plan.fallbacks]).toEqual([]);
    expect(plan.unfixable[0]?.why).toContain('is not a name that npm takes');
  });
});

test.for<[string, object]>([
  ['winget install --id SQLite.SQLite -e', { manager: 'winget', name: 'SQLite.SQLite' }],
  ['brew install --cask app', { manager: 'brew', name: 'app', cask: true }],
  ['brew tap a/b && brew install c', { manager: 'brew', name: 'a/b/c' }],
  ['sudo npm i -g @scope/cli', { manager: 'npm', name: '@scope/cli' }],
  ['pip install --break-system-packages "tool[all]>=2"', { manager: 'pip', name: 'tool[all]>=2' }],
  ['npm install left-pad', { kind: 'shell' }],
  ['pip install -i https://example.com/simple tool', { kind: 'shell' }],
  ['apt install a; touch b', { kind: 'shell' }],
  ['apt install a\ntouch b', { kind: 'shell' }],
  ['apt install $(id)', { kind: 'shell' }],
])('reads the line %j', ([text, read]) => {
  expect(readInstallLine({ kind: 'shell', text, provides: [], os: [], origin: 'declared' })).toMatchObject(
    read,
  );
});
