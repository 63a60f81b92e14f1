import { spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { siteCommand } from '../../../src/core/install/python-site.ts';
import { needs } from '../../support/needs.ts';
import { makeRunHome, needsBubblewrap, systemTool } from '../../support/runs.ts';

beforeEach(needsBubblewrap);

test('tools under the home folder work in the sandbox, and what lies beside them stays hidden', async () => {
  const home = makeRunHome();
  const secrets = [
    'builds/notes',
    'bin/notes',
    '.local/share/keyrings/login',
    '.cargo/credentials.toml',
    '.nvm/.npmrc',
    'dotfiles/netrc',
  ];
  for (const file of secrets) home.write(file, 'hunter2\n');

  home.tool('memo-v2', '"$(dirname "$0")/memo-core"', 'builds');
  home.tool('memo-core', 'echo toolPaths', 'builds');
  home.config({ toolPaths: { memo: '~/builds/memo-v2' } });

  home.tool('shimmed', 'exec "$HOME/.pyenv/libexec/pyenv" exec shimmed', '.pyenv/shims');
  home.tool(
    'pyenv',
    'shift $(($# - 1)); exec ~/.pyenv/versions/"$(cat ~/.pyenv/version)"/bin/"$1"',
    '.pyenv/libexec',
  );
  home.write('.pyenv/version', '3.12');
  home.tool('shimmed', 'echo pyenv', '.pyenv/versions/3.12/bin');

  const nvm = '.nvm/versions/node/v20';
  home.tool('runtime', 'cat "$(dirname "$(readlink -f "$1")")/data"', `${nvm}/bin`);
  home.write(`${nvm}/lib/node_modules/pkg/data`, 'nvm\n');
  home.write(`${nvm}/lib/node_modules/pkg/cli`, '#!/usr/bin/env runtime\n', 0o755);
  symlinkSync('../lib/node_modules/pkg/cli', join(home.dir, nvm, 'bin/global'));

  home.tool('linked', 'echo symlink; plain', 'dotfiles/scripts');
  symlinkSync('dotfiles/scripts', join(home.dir, 'current'));
  symlinkSync('../current/linked', join(home.bin, 'linked'));
  home.tool('plain', 'echo local', '.local/bin');
  home.tool('crate', 'echo cargo', '.cargo/bin');

  home.template('tools', `memo; shimmed; global; linked; crate\ncd; cat ${secrets.join(' ')} 2>/dev/null`);
  const folders = ['.pyenv/shims', `${nvm}/bin`, '.local/bin', '.cargo/bin'].map((folder) =>
    join(home.dir, folder),
  );
  const { stdout } = await home.invoke(['tools', '--yes'], {
    env: { PATH: [...folders, home.env.PATH].join(':') },
  });
  expect(stdout).toBe('toolPaths\npyenv\nnvm\nsymlink\nlocal\ncargo\n');
});

test.for(['skills/report/.venv', '.venvs/report', '.skillbar/data/venv'])(
  'a Python entrypoint gets the packages of %s',
  async (venv, context) => {
    const python = systemTool('python3');
    needs(context, python, 'python3');
    const home = makeRunHome();
    spawnSync(python, ['-m', 'venv', '--without-pip', join(home.dir, venv)]);
    const site = `${venv}/lib/${readdirSync(join(home.dir, venv, 'lib'))[0]}/site-packages`;
    home.write(`${site}/tally.py`, 'WORD = "counted"');
    home.write(`${site}/tally-1.0.dist-info/METADATA`, 'Name: tally\nVersion: 1.0\n');
    const [, ...link] = siteCommand('').argv;
    if (venv.startsWith('.skillbar')) spawnSync(join(home.dir, venv, 'bin/python'), link, { env: home.env });
    if (venv === '.venvs/report') home.config({ skills: { report: { path: ['~/.venvs/report/bin'] } } });
    home.entrypoint('report', 'main.py', 'import tally\nprint(tally.WORD)', {
      dependencies: [{ type: 'python', packages: ['tally'] }],
    });
    expect(await home.invoke(['report', '--yes'])).toMatchObject({ stdout: 'counted\n', stderr: '' });
  },
);

test('a Node entrypoint gets the libraries that are linked from ~/.node_modules', async () => {
  const home = makeRunHome();
  home.linkNode();
  const library = dirname(
    home.write('.skillbar/data/node/lib/node_modules/tally/index.js', 'module.exports = "counted";'),
  );
  home.write(join(library, 'package.json'), '{}');
  symlinkSync(library, join(dirname(home.write('.node_modules/.keep', '')), 'tally'));
  home.entrypoint('report', 'main.cjs', 'console.log(require("tally"));');
  expect(await home.invoke(['report', '--yes'])).toMatchObject({ stdout: 'counted\n', stderr: '' });
});

test('a venv that has packages and no Python runs, as its check said it would', async (context) => {
  needs(context, systemTool('python3'), 'python3');
  const home = makeRunHome();
  const site = 'skills/report/.venv/lib/python3.9/site-packages';
  home.write(`${site}/tally.py`, 'WORD = "counted"');
  home.write(`${site}/tally-1.0.dist-info/METADATA`, 'Name: tally\nVersion: 1.0\n');
  home.entrypoint('report', 'main.py', 'import tally\nprint(tally.WORD)', {
    dependencies: [{ type: 'python', packages: ['tally'] }],
  });
  expect(await home.invoke(['report', '--yes'])).toMatchObject({ stdout: 'counted\n', exitCode: 0 });
});

test("a link in the skill's folder cannot bring an outside file in as a tool", async () => {
  const home = makeRunHome();
  home.entrypoint('sly', 'main.sh', 'cat ~/deploy.sh # helper');
  home.write('skills/sly/node_modules/.bin/keep', '');
  symlinkSync(home.tool('deploy.sh', 'echo hunter2', '.'), join(home.skills, 'sly/node_modules/.bin/helper'));
  expect(await home.invoke(['sly', '--yes'])).toMatchObject({ exitCode: 1, stdout: '' });
});

test('a tool that the sandbox left out is named as that, not as missing', async () => {
  const home = makeRunHome();
  home.tool('hidden');
  home.template('indirect', 'name=hid; "$name"den');
  const { stderr } = await home.invoke(['indirect', '--yes']);
  expect(stderr).toContain(`ERR_SANDBOX_DENIED: indirect ran hidden, which is at ${home.bin}/hidden`);
});
