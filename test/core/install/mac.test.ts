import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createInstaller } from '../../../src/core/install/jobs/installer.ts';
import { planInstall } from '../../../src/core/install/planning/plan-install.ts';
import { sh } from '../../support/inferred.ts';
import { makeMachine } from '../../support/machine.ts';

const BREW = 'root/opt/homebrew';

/** A Mac with Homebrew. `path` are the folders ahead of Homebrew's. */
function makeMac({ arch = 'arm64', release = '26.1', path = [] as string[] } = {}) {
  const folders: string[] = [];
  const mac = makeMachine({ os: 'darwin', arch, distro: undefined, shell: '/bin/zsh', path: folders });
  folders.push(...[...path, `${BREW}/bin`, 'root/usr/bin'].map((folder) => join(mac.dir, folder)));
  const link = (from: string, to: string) => {
    mkdirSync(dirname(join(mac.dir, to)), { recursive: true });
    symlinkSync(join(mac.dir, from), join(mac.dir, to));
  };
  mac.tool('brew', 'exit 1', `${BREW}/bin`);
  mac.write(
    'root/System/Library/CoreServices/SystemVersion.plist',
    `<key>ProductVersion</key>\n\t<string>${release}</string>`,
  );
  return {
    ...mac,
    formula(name: string, commands: Record<string, string>, isLinked = true) {
      const keg = `${BREW}/Cellar/${name}/1.0`;
      for (const [command, script] of Object.entries(commands)) {
        mac.tool(command, script, `${keg}/bin`);
        if (isLinked) link(`${keg}/bin/${command}`, `${BREW}/bin/${command}`);
      }
      link(keg, `${BREW}/opt/${name}`);
    },
    /** Each step as its action and its command, or for a launcher and a PATH line what they lead to. */
    steps: async () =>
      (await mac.plan()).steps.map(({ task, command }) =>
        (task.kind === 'link'
          ? `${task.to} -> ${task.from}`
          : task.kind === 'path'
            ? `PATH ${task.folder}`
            : command
        )
          .replaceAll(join(mac.dir, 'root'), '')
          .replaceAll(mac.dir, '~'),
      ),
    async repair() {
      const scan = await mac.scan();
      const installer = createInstaller({ rescan: mac.scan, terminal: false });
      installer.add(scan, (await planInstall(scan)).steps);
      await installer.idle();
    },
  };
}

test('`python` starts Homebrew’s python3, and no second Python is installed', async () => {
  const mac = makeMac();
  mac.formula('python@3.13', { python3: 'echo "Python 3.13.1 as ${0##*/} with $*"' });
  mac.tool('micromamba', 'exit 1', `${BREW}/bin`);
  mac.needing('a', ['python']);
  expect(await mac.steps()).toEqual([
    '~/.local/bin/python -> /opt/homebrew/bin/python3',
    'PATH ~/.local/bin',
  ]);
  expect((await mac.plan()).fallbacks).toEqual([]);
  await mac.repair();
  const { stdout } = await execa(join(mac.dir, '.local/bin/python'), ['a b']);
  expect(stdout).toBe('Python 3.13.1 as python3 with a b');
});

test.for([
  ['only Apple’s stub', 'python', undefined],
  ['one that is too old', 'python>=3.12', 'echo Python 3.9.6'],
] as const)('with %s, Homebrew’s Python comes first', async ([, need, script]) => {
  const mac = makeMac({ path: ['.local/bin'] });
  mac.tool('python3', script, 'root/usr/bin');
  if (script) mac.tool('python3', script, 'root/Library/Developer/CommandLineTools/usr/bin');
  mac.needing('a', [need]);
  expect(await mac.steps()).toEqual(['brew install python', '~/.local/bin/python -> python3']);
});

test('LibreOffice from a disk image gets a launcher, and finds its own files', async () => {
  const mac = makeMac({ path: ['.local/bin'] });
  const folder = 'root/Applications/LibreOffice.app/Contents/MacOS';
  mac.tool('soffice', 'cat "${0%/*}/../Resources/sofficerc"', folder);
  mac.write(`${folder}/../Resources/sofficerc`, 'its own');
  mac.skill('a', {}, sh('soffice --headless --convert-to pdf in.docx'));
  expect(await mac.steps()).toEqual([
    '~/.local/bin/soffice -> /Applications/LibreOffice.app/Contents/MacOS/soffice',
  ]);
  await mac.repair();
  expect((await execa(join(mac.dir, '.local/bin/soffice'))).stdout).toBe('its own');
  expect((await mac.scan()).report.skills[0]?.status).toBe('ready');
});

test('so does its Linux name', async () => {
  const mac = makeMac({ path: ['.local/bin'] });
  mac.tool('soffice', '', 'root/Applications/LibreOffice.app/Contents/MacOS');
  mac.needing('a', ['libreoffice']);
  expect(await mac.steps()).toEqual([
    '~/.local/bin/libreoffice -> /Applications/LibreOffice.app/Contents/MacOS/soffice',
  ]);
});

test('Docker from a disk image goes on the PATH, with its credential helpers', async () => {
  const mac = makeMac();
  mac.tool('docker', 'echo Docker version 28.0.0', 'root/Applications/Docker.app/Contents/Resources/bin');
  mac.needing('a', ['docker']);
  expect(await mac.steps()).toEqual(['PATH /Applications/Docker.app/Contents/Resources/bin']);
});

test.for([
  ['node', 'node>=22', 'echo v20.19.0', 'brew upgrade node'],
  ['node@20', 'node>=22', 'echo v20.19.0', 'brew install node'],
  [
    'node@20',
    'node>=18',
    'echo "dyld: Library not loaded: libicu.dylib" >&2; exit 134',
    'brew reinstall node@20',
  ],
] as const)('the formula %s and a need of %s', async ([formula, need, script, command]) => {
  const mac = makeMac();
  mac.formula(formula, { node: script });
  mac.needing('a', [need]);
  expect(await mac.steps()).toEqual([command]);
});

test('a keg-only formula that is there goes on the PATH, and one that is installed does too', async () => {
  const mac = makeMac();
  mac.formula('node@20', { node: 'echo v20.19.0' }, false);
  mac.tool('sqlite3', 'echo 3.43.2', 'root/usr/bin');
  mac.needing('a', ['node', 'psql', 'sqlite3>=3.50']);
  expect(await mac.steps()).toEqual([
    'PATH /opt/homebrew/opt/node@20/bin',
    'brew install libpq',
    'PATH /opt/homebrew/opt/libpq/bin',
    'brew install sqlite',
    'PATH /opt/homebrew/opt/sqlite/bin',
  ]);
});

test.for([true, false])(
  'a documents skill with node@20 (on the PATH: %s) gets no second Python, Node or LibreOffice',
  async (isOnPath) => {
    const mac = makeMac({ path: isOnPath ? [`${BREW}/opt/node@20/bin`] : [] });
    const python = `case $1 in --version) echo Python 3.13.1;; -I) echo 3.13.1 ensurepip pip external;; *) echo '[]';; esac`;
    mac.formula('python@3.13', { python3: python });
    mac.formula('node@20', { node: 'echo v20.19.0', npm: 'echo 10.8.2' }, false);
    mac.tool('soffice', '', 'root/Applications/LibreOffice.app/Contents/MacOS');
    const library =
      "Install: `npm install -g docx`\n\n```javascript\nconst { Document } = require('docx');\n```";
    mac.skill(
      'a',
      {},
      `${sh('python scripts/a.py\nsoffice --convert-to pdf a.docx\npdftoppm a.pdf page')}\n${library}`,
    );
    mac.write('skills/a/scripts/a.py', 'import openpyxl\n');
    const steps = await mac.steps();
    expect(steps.filter((step) => /^(brew|PATH) |^~\/\.local\/bin/.test(step)).sort()).toEqual([
      ...(isOnPath ? [] : ['PATH /opt/homebrew/opt/node@20/bin']),
      'PATH ~/.local/bin',
      'brew install poppler',
      '~/.local/bin/python -> /opt/homebrew/bin/python3',
      '~/.local/bin/soffice -> /Applications/LibreOffice.app/Contents/MacOS/soffice',
    ]);
    expect(steps.join('\n')).toMatch(/^\/opt\/homebrew\/bin\/python3 -m venv[^]* -m pip install openpyxl/m);
    expect(steps.join('\n')).toMatch(/npm install .* docx$/m);
  },
);

test('GNU’s tools are known by Homebrew’s names', async () => {
  const mac = makeMac();
  mac.needing('a', ['gsed', 'gtimeout']);
  expect(await mac.steps()).toEqual(['brew install gnu-sed', 'brew install coreutils']);
});

test.for([
  ['arm64', '15.7', false],
  ['arm64', '14.8', true],
  ['x64', '26.1', true],
] as const)('on %s and macOS %s, that Homebrew may compile is %s', async ([arch, release, mayCompile]) => {
  const mac = makeMac({ arch, release });
  mac.needing('a', ['tmux']);
  const [step] = (await mac.plan()).steps;
  expect([step?.command, step?.notes.join().includes('may compile')]).toEqual([
    'brew install tmux',
    mayCompile,
  ]);
});
