import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { killTree } from '../../src/core/process/kill-tree.ts';
import { appEnv, needsElectron } from '../support/app.ts';
import { makeHome, requires, ROOT } from '../support/home.ts';
import { needs } from '../support/needs.ts';
import { needsDesktop, trayShows } from './desktop.ts';

const SLOW = { timeout: 600_000 };

/** What an installed `skillbar` makes of its bundled skills, its catalog and its pty. */
async function tryOut(home: ReturnType<typeof makeHome>, command: string) {
  home.linkNode();
  const skillbar = async (...args: string[]) =>
    (await execa(command, args, { env: home.env, extendEnv: false, cwd: home.dir })).stdout;
  const install = [
    {
      kind: 'shell',
      command: `printf '#!/bin/sh\\n' > ~/bin/quill && chmod +x ~/bin/quill`,
      bins: ['quill'],
    },
  ];
  home.skill('notes', requires({ bins: ['quill'] }, { install }));
  home.skill('feeds', requires({ bins: ['blogwatcher'] }));
  await skillbar('install-missing', 'notes', '--yes', '--dir', home.skills);
  const { skills } = JSON.parse(await skillbar('health', '--json', '--dir', home.skills));
  const row = (name: string) => skills.find((skill: { name: string }) => skill.name === name);
  return {
    greeting: await skillbar('invoke', 'hello_world', '--name', 'Ada', '--no-sandbox', '--yes'),
    installed: row('notes').status,
    homepage: row('feeds').dependencies[0].homepage,
  };
}

const WORKS = {
  greeting: expect.stringContaining('Hello, Ada!'),
  installed: 'ready',
  homepage: expect.stringContaining('blogwatcher'),
};

/** `skillbar app` returns, and leaves an icon in the tray. */
async function showsTray(context, home: ReturnType<typeof makeHome>, command: string) {
  const env = appEnv(home, {
    PATH: home.env.PATH,
    ELECTRON_OVERRIDE_DIST_PATH: dirname(needsElectron(context)),
  });
  await needsDesktop(context);
  await expect.poll(trayShows).toBe('no icon');
  const { pid } = JSON.parse(
    (await execa(command, ['app', '--json'], { env, extendEnv: false, cwd: home.dir })).stdout,
  );
  onTestFinished(() => killTree(pid));
  await expect.poll(trayShows).toMatch(/^(well|\d)$/);
}

/** The checkout's files as a new repository, so that nothing is built in place while other tests use it. */
async function copyRepository(to: string) {
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of stdout.split('\0').filter(Boolean)) cpSync(join(ROOT, file), join(to, file));
  const git = execa({ cwd: to });
  await git`git init --quiet`;
  await git`git add --all`;
  await git`git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m copy`;
  return to;
}

test('npm pack, then npm install -g', SLOW, async (context) => {
  needs(context, process.env.SKILLBAR_TEST_PACKAGES, 'the npm registry and SKILLBAR_TEST_PACKAGES=1');
  const home = makeHome();
  const cwd = await copyRepository(join(home.dir, 'source'));
  await execa('npm', ['ci', '--ignore-scripts', '--prefer-offline'], { cwd });
  await execa('npm', ['pack', '--pack-destination', home.dir], { cwd });
  const tarball = join(home.dir, readdirSync(home.dir).find((name) => name.endsWith('.tgz')) ?? '');
  await execa(
    'npm',
    ['install', '--global', '--prefer-offline', '--prefix', join(home.dir, 'global'), tarball],
    { cwd: home.dir },
  );
  expect(await tryOut(home, join(home.dir, 'global/bin/skillbar'))).toEqual(WORKS);
  expect(readdirSync(join(home.dir, 'global/lib/node_modules/skillbar/node_modules'))).toEqual(['@lydell']);
  await showsTray(context, home, join(home.dir, 'global/bin/skillbar'));
});

test('a global install from a git URL asks for --install-links, and then works', SLOW, async (context) => {
  needs(context, process.env.SKILLBAR_TEST_PACKAGES, 'the npm registry and SKILLBAR_TEST_PACKAGES=1');
  const home = makeHome();
  const url = `git+${pathToFileURL(await copyRepository(join(home.dir, 'source'))).href}`;
  const args = ['install', '--global', '--prefer-offline', '--prefix', join(home.dir, 'global'), url];
  await expect(execa('npm', args, { cwd: home.dir })).rejects.toThrow('Install again with --install-links');
  await execa('npm', [...args, '--install-links'], { cwd: home.dir });
  expect(await tryOut(home, join(home.dir, 'global/bin/skillbar'))).toEqual(WORKS);
  expect(readdirSync(join(home.dir, 'global/lib/node_modules/skillbar/node_modules'))).toEqual(['@lydell']);
  await showsTray(context, home, join(home.dir, 'global/bin/skillbar'));
});

test('npm install from a git URL', SLOW, async (context) => {
  needs(context, process.env.SKILLBAR_TEST_PACKAGES, 'the npm registry and SKILLBAR_TEST_PACKAGES=1');
  const home = makeHome();
  const url = `git+${pathToFileURL(await copyRepository(join(home.dir, 'source'))).href}`;
  home.write('project/package.json', '{}');
  await execa('npm', ['install', '--prefer-offline', url], { cwd: join(home.dir, 'project') });
  expect(await tryOut(home, join(home.dir, 'project/node_modules/.bin/skillbar'))).toEqual(WORKS);
});
