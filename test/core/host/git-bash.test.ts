import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findExecutable } from '../../../src/core/host/find-executable.ts';
import { gitBash } from '../../../src/core/host/git-bash.ts';
import { launcherFiles } from '../../../src/core/host/launchers.ts';
import { probe } from '../../../src/core/process/probe.ts';
import { prepareRun } from '../../../src/core/run/prepare-run.ts';
import { scan } from '../../../src/core/scan.ts';
import { makeRunHome } from '../../support/runs.ts';

/** Git for Windows's layout, with this machine's bash in it. */
function withGit() {
  const home = makeRunHome();
  const root = join(home.dir, 'Tools/Git');
  home.write('Tools/Git/cmd/git.exe', 'MZ');
  for (const folder of ['bin', 'usr/bin']) {
    mkdirSync(join(root, folder), { recursive: true });
    symlinkSync('/bin/bash', join(root, folder, 'bash.exe'));
  }
  return { ...home, root, host: { os: 'win32', env: {}, home: home.dir, path: [] } as const };
}

test('Git Bash is found beside git, or where Claude Code is told that it is', () => {
  const { root, host } = withGit();
  const found = { bash: join(root, 'bin/bash.exe'), folders: [join(root, 'usr/bin')] };
  expect(gitBash({ ...host, path: [] })).toBeUndefined();
  expect(gitBash({ ...host, path: [join(root, 'cmd')] })).toEqual(found);
  expect(
    gitBash({ ...host, path: [], env: { CLAUDE_CODE_GIT_BASH_PATH: join(root, 'usr/bin/bash.exe') } }),
  ).toEqual(found);
});

test('Git Bash finds a script by its bare name, and no batch file', () => {
  const { host, bin, write } = withGit();
  const files = ['npm', 'npm.cmd', 'code.cmd', 'gh.exe'].map((name) => write(`bin/${name}`, 'x'));
  const find = (inGitBash) =>
    ['npm', 'code', 'gh'].map((name) => findExecutable(name, [bin], { ...host, inGitBash }));
  expect(find(true)).toEqual([files[0], undefined, files[3]]);
  expect(find(false)).toEqual(files.slice(1));
});

test("a template runs in Git Bash and not in WSL's, with nothing of it on the command line", async () => {
  const home = withGit();
  home.write('Windows/System32/bash.exe', 'MZ');
  home.template('sample', String.raw`printf '%s|' {{text}} 'a\\b' "$@"`, {
    parameters: [{ name: 'text', type: 'string' }],
  });
  const path = [join(home.dir, 'Windows/System32'), join(home.root, 'cmd')];
  const scanned = await scan(home.session({ host: { os: 'win32', path } }));
  const picked = { skill: scanned.skills[0], row: scanned.report.skills[0] };
  const request = { values: { text: '$(id) *' }, args: ['*', "it's"], sandbox: false, terminal: false };
  const { launch } = await (await prepareRun(scanned, picked, request)).open();
  expect(launch.argv).toEqual([
    join(home.root, 'bin/bash.exe'),
    '--norc',
    '-c',
    '--',
    'eval "$SKILLBAR_SCRIPT"',
    'sample',
  ]);
  expect((await probe(launch)).stdout).toBe(String.raw`$(id) *|a\\b|*|it's|`);
});

test('a launcher has a twin for Git Bash, and changes the code page only for a path that needs it', () => {
  const filesFor = (target) => launcherFiles('C:\\Users\\Zoë\\bin\\memo', { argv: [target] }, 'win32');
  const [batch, script] = filesFor('C:\\Users\\Zoë\\100%\\memo.exe');
  expect(batch.text).toBe('@echo off\r\nsetlocal\r\n"%~dp0..\\100%%\\memo.exe" %*\r\n');
  expect(script).toEqual({
    file: 'C:\\Users\\Zoë\\bin\\memo',
    text: `#!/bin/sh\nexec 'C:\\Users\\Zoë\\100%\\memo.exe' "$@"\n`,
  });
  expect(filesFor('D:\\工具\\memo.exe')[0].text).toMatch(
    /chcp\.com 65001.*\r\n.*chcp\.com %SKILLBAR_CODE_PAGE%.* & "D:\\工具\\memo\.exe" %\*/,
  );
});
