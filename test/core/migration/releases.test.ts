import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { recover } from '../../../src/core/migration/recover.ts';
import { makeHome } from '../../support/home.ts';
import { serveNpmPackage } from '../../support/npm-registry.ts';
import { filesHolding, treeOf } from '../../support/tree.ts';

const RECORDS = /^(\.skillbar\/(state|logs|cache)|\.npm|registry|bin\/n|\.claude\/skills\/(shop|tool|voice))/;

/** A home as the release's own build left it, after it had installed, fixed and connected. Its times are set to now. */
async function homeOf(release: string) {
  const home = makeHome();
  await serveNpmPackage(home, 'made-up');
  const text = readFileSync(join(import.meta.dirname, `home-${release}.json`), 'utf8').replaceAll(
    '@HOME@',
    home.dir,
  );
  const files = Object.entries<string | { link: string }>(JSON.parse(text));
  // A file's time comes from a clock that lags a little.
  const start = new Date(Date.now() - 1000).toISOString();
  for (const [path, content] of files) {
    mkdirSync(dirname(join(home.dir, path)), { recursive: true });
    if (typeof content === 'string') home.write(path, content, content.startsWith('#!') ? 0o755 : 0o644);
    else symlinkSync(content.link, join(home.dir, path));
  }
  const end = new Date().toISOString();
  for (const [path] of files.filter(([each]) => each.startsWith('.skillbar/state')))
    home.write(path, home.read(path).replaceAll('@START@', start).replaceAll('@END@', end));
  const installed = async () =>
    JSON.parse((await home.cli(['installed', '--json'])).stdout)
      .changes.map(({ kind, name }) => `${kind} ${name.replace(home.dir, '~')}`)
      .sort();
  const contents = () =>
    Object.fromEntries(
      Object.entries(treeOf(home.dir, RECORDS)).filter(([, content]) => content !== 'folder'),
    );
  return { ...home, installed, files: contents };
}

const AS_BEFORE = {
  '.claude/settings.json': '100644 {\n  "hooks": {},\n  "model": "x"\n}\n',
  '.codex/config.toml': '100644 ',
  '.local/bin/made-voice': '100755 #!/gone/python\n',
  '.profile': '100644 umask 022\n',
};
const IN_BOTH = [
  'connection claude',
  'connection codex',
  'path ~/.local/bin',
  'tool made-up',
  'tool made-voice',
];

test('what f3e10dc did is listed, and can be undone', async () => {
  const home = await homeOf('f3e10dc');
  expect(await home.installed()).toEqual(IN_BOTH);
  expect((await home.cli(['uninstall', '--all', '--yes'])).exitCode).toBe(0);
  expect([home.files(), await home.installed()]).toEqual([AS_BEFORE, []]);
});

test('what 7d50de3 did is listed, and can be undone, and its copy of a key goes at the first start', async () => {
  const home = await homeOf('7d50de3');
  await home.cli(['list']);
  expect(filesHolding(home.dir, 'hunter2')).toEqual(['.claude/settings.json', '.profile']);
  expect(await home.installed()).toEqual(
    [...IN_BOTH, 'key SHOP_TOKEN', 'key SHOP_TOKEN', 'repair run.sh'].sort(),
  );
  for (const args of [
    ['disconnect', 'claude'],
    ['install-missing', '--undo-path'],
    ['uninstall', '--all'],
  ])
    expect((await home.cli([...args, '--yes'])).exitCode).toBe(0);
  expect([home.files(), await home.installed()]).toEqual([
    {
      ...AS_BEFORE,
      '.claude/skills/script/SKILL.md': expect.anything(),
      '.claude/skills/script/run.sh': '100755 #!/bin/sh\r\necho a\r\n',
    },
    [],
  ]);
});

test('what 7d50de3 installed with apt, pip, conda and npm is listed, and each manager is asked to remove it', async () => {
  const home = await homeOf('7d50de3-managers');
  rmSync(join(home.bin, 'npm'));
  for (const name of ['sudo', 'micromamba']) home.tool(name, `echo "${name} $*" >> ~/calls`);
  home.tool('dpkg-query', `grep -qs dpkg ~/calls || printf 'ii \\t%s\\t\\t\\n' jq libjq1 libother`);
  home.tool('apt-mark', 'echo libjq1; echo libother');
  home.tool('npm', 'echo "npm $*" >> ~/calls; rm ~/.local/bin/prettier');
  const start = new Date(Date.now() - 60_000).toLocaleString('sv');
  const log = `Start-Date: ${start}\nCommandline: apt-get install -y jq\nInstall: jq:amd64 (1.6), libjq1:amd64 (1.6, automatic)\n`;
  home.write('var/log/apt/history.log', log);
  await recover(home.session({ host: { root: home.dir } }));
  expect(await home.installed()).toHaveLength(6);
  expect((await home.cli(['uninstall', '--all', '--yes'])).exitCode).toBe(0);
  expect(home.read('calls').replaceAll(home.dir, '~').trim().split('\n').sort()).toEqual([
    'micromamba env remove -y -p ~/.skillbar/data/conda/ripgrep',
    'npm uninstall -g prettier --prefix ~/.local',
    'python -m pip uninstall -y made-up',
    'sudo dpkg --remove jq libjq1',
  ]);
  expect(Object.keys(home.files()).filter((path) => path.startsWith('.'))).toEqual([]);
  expect(await home.installed()).toEqual([]);
});

test("the user's work between the old release and this one is kept", async () => {
  const home = await homeOf('7d50de3');
  await sleep(50);
  const mine = [
    '.skillbar/data/skill-tools/voice/config.ini',
    '.skillbar/data/skill-tools/voice/notes',
    'bin/made-up',
  ];
  for (const file of mine) {
    rmSync(join(home.dir, file), { force: true });
    home.write(file, '#!/bin/sh\n# my own\n', 0o755);
  }
  await home.cli(['uninstall', '--all', '--yes']);
  expect(filesHolding(home.dir, '# my own')).toEqual(mine);
  expect(existsSync(join(home.dir, '.skillbar/data/skill-tools/voice/bin'))).toBe(false);
});

test('a key that an earlier release wrote into the profile leaves it when it is set again', async () => {
  const home = await homeOf('7d50de3');
  await home.cli(['set-key', 'SHOP_TOKEN', '--yes', '--agent', 'opencode'], { input: 'rotated-value' });
  expect(filesHolding(home.dir, 'hunter2')).toEqual(['.claude/settings.json']);
  expect(filesHolding(home.dir, 'rotated-value')).toEqual(['.local/state/skillbar-keys.sh']);
});
