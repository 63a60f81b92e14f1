import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome, requires } from '../support/home.ts';
import { creates, entry } from '../support/machine.ts';
import { inTerminal } from '../support/terminal.ts';

const NPM = { kind: 'node', package: 'made-up' };
const SCRIPT = { kind: 'shell', command: creates('$HOME/bin/made-up') };

function setUp(npm: string, bin = 'made-up', install: object[] = [NPM]) {
  const home = makeHome();
  home.linkNode();
  home.tool('npm', `echo "$*" >> "$HOME/calls"; ${npm}`);
  home.skill('notes', requires({ bins: [bin] }, { install }));
  const args = ['install-missing', '--dir', home.skills];
  return {
    home,
    args,
    run: (...more: string[]) => home.cli([...args, ...more]),
    ran: () => existsSync(join(home.dir, 'calls')),
  };
}

test('nothing runs in a dry run, or with no terminal and no --yes', async () => {
  const { run, ran } = setUp('exit 0');
  const dry = await run('--dry-run');
  expect(dry.exitCode).toBe(0);
  expect(dry.stdout).toMatch(
    /\$ npm install -g made-up\n +1\. Install made-up, for notes\n +from: the skill's choice.*\n.*has not checked/,
  );
  const unasked = await run();
  expect([unasked.exitCode, ran()]).toEqual([1, false]);
  expect(unasked.stderr).toMatch(/ERR_CONFIRMATION_REQUIRED[^]*--yes/);
});

test('--yes runs what was shown, and --json keeps stdout to one value', async () => {
  const { home, run } = setUp(`echo noise; read -r answer; ${creates('$HOME/bin/made-up')}`);
  const { exitCode, stdout } = await run('--yes', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, usable: 1, jobs: [{ state: 'succeeded' }] });
  expect([exitCode, home.read('calls')]).toEqual([0, 'install -g made-up\n']);
  expect(await run()).toMatchObject({ exitCode: 0, stdout: 'Nothing to install.\n' });
});

test('when the installer exits 1 it shows the log and the next recipe, which runs by its id', async () => {
  const { run } = setUp('echo "Error: it has moved"; exit 1', 'made-up', [NPM, SCRIPT]);
  const { exitCode, stdout, stderr } = await run('--yes');
  expect(exitCode).toBe(1);
  expect(stderr).toContain('Error: it has moved');
  expect(stdout).toMatch(/exited with code 1[^]*Next recipe to try[^]*mkdir -p/);
  expect((await run('--log', /--log (\w+)/.exec(stdout)![1]!)).stdout).toBe('Error: it has moved\n');
  expect((await run('--yes', '--step', /--step (\w+)/.exec(stdout)![1]!)).exitCode).toBe(0);
  expect((await run('--history')).stdout).toMatch(/succeeded[^]*failed/);
  expect((await run('--yes', '--step', 'gone')).stderr).toContain('ERR_STEP_NOT_FOUND');
});

test('when the newest release is still too old it says so, and does not try again', async () => {
  const { home, run } = setUp(creates('$HOME/bin/made-up', '1.5.0'), 'made-up>=2.0');
  home.tool('made-up', 'echo 1.0.0');
  const [first, second] = [await run('--yes'), await run('--yes')];
  expect(first.stdout).toContain('The newest made-up that this gives is 1.5.0');
  expect(second.stdout).toMatch(/Nothing to install[^]*gave today is 1\.5\.0/);
  expect([first.exitCode, second.exitCode, home.read('calls')]).toEqual([
    1,
    1,
    'install -g made-up@latest\n',
  ]);
});

test('with no name it also installs what only a skill’s scripts show', async () => {
  const { home, run } = setUp('exit 0');
  home.skill('notes', {}, '```bash\nnode scripts/main.js\n```');
  home.write('skills/notes/scripts/main.js', "require('left-pad');\n");
  expect((await run('--yes')).stdout).toMatch(
    /Install left-pad, for notes[^]*0 done, 1 failed\. 1 skill needs/,
  );
  expect(home.read('calls')).toBe(`install --prefix ${home.skills}/notes left-pad\n`);
});

test('a tool that the catalog knows is installed by its name, and a muted skill that now works is unmuted', async () => {
  const { home, run } = setUp(`shift 2; for name; do ${creates('$HOME/bin/$name')}; done`);
  const catalog = ['made-up', 'made-too'].map((name) => entry(name, [{ manager: 'npm', name }]));
  home.config({ catalog, skills: { notes: { muted: true } } });
  expect((await run('made-too', '--yes')).stdout).toMatch(
    /1\. Install made-too\n[^]*1 done\. Nothing needs attention/,
  );
  expect((await run('made-too')).stdout).toBe('Nothing to install.\n');
  expect((await run('made-up', '--yes')).stdout).toMatch(/Now ready: notes\nNo longer muted: notes/);
  expect(home.read('calls')).toBe('install -g made-too\ninstall -g made-up\n');
});

test('Playwright and its browser are installed in one run', async () => {
  const { home, run } = setUp('cp -R "$HOME/given" "$3/node_modules"');
  home.skill('notes', {}, '```bash\nnode scripts/main.js\n```');
  home.write(
    'skills/notes/scripts/main.js',
    "const { chromium } = require('playwright');\nchromium.launch();\n",
  );
  home.write('given/playwright/package.json', '{"version":"1.50.0"}');
  home.write('given/playwright-core/browsers.json', '{"browsers":[{"name":"chromium","revision":"7"}]}');
  const folder = JSON.stringify(join(home.dir, '.cache/ms-playwright/chromium-7'));
  home.write('given/playwright/cli.js', `require('fs').mkdirSync(${folder}, { recursive: true });`);
  expect(await run('--yes')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/cli\.js install chromium[^]*Now ready: notes/),
  });
});

test('the empty file that a failed download left is cleared out of the way', async () => {
  const { home, run } = setUp(`[ -e "$HOME/bin/made-up" ] && exit 17; ${creates('$HOME/bin/made-up')}`);
  home.write('bin/made-up', '', 0o755);
  const { exitCode, stdout } = await run('--yes');
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('$ rm ~/bin/made-up')]);
});

test('a named skill that still lacks a key is a failure', async () => {
  const { home, run } = setUp(creates('$HOME/bin/made-up'));
  home.skill('notes', requires({ bins: ['made-up'], env: ['NOTES_KEY'] }, { install: [NPM] }));
  const { exitCode, stdout } = await run('notes', '--yes');
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/set-key NOTES_KEY[^]*ok made-up[^]*Still lacking:\s+notes: NOTES_KEY/);
  expect((await run('nots')).stderr).toMatch(/ERR_SKILL_NOT_FOUND[^]*notes/);
});

test('a tool off the PATH gets a line in the profile, which can be undone', async () => {
  const { home, run, ran } = setUp('exit 0');
  home.write('.profile', '# mine\n');
  home.tool('made-up', 'exit 0', '.cargo/bin');
  expect([(await run('--yes')).exitCode, ran(), (await home.health()).usable]).toEqual([0, false, 1]);
  expect((await run('--undo-path')).stdout).toContain('.cargo/bin');
  expect([home.read('.profile'), (await home.health()).usable]).toEqual(['# mine\n', 0]);
});

test('in a terminal it asks, passes a password through, and offers the next recipe', async () => {
  const prompt = `stty -echo; printf 'Password: '; read -r answer; echo "got \${#answer}"; exit 1`;
  const { home, args } = setUp(prompt, 'made-up', [NPM, SCRIPT]);
  const terminal = inTerminal(home, args);
  await terminal.waitFor('[y/N]');
  terminal.type('y\r');
  await terminal.waitFor('Password: ');
  terminal.type('hunter2\r');
  await expect.poll(terminal.text).toMatch(/got 7[^]*Another way[^]*\[y\/N\]/);
  terminal.type('y\r');
  expect(await terminal.exit).toEqual({ code: 0 });
  expect(terminal.text()).not.toContain('hunter2');
});

test('a step is left out by --skip or at the prompt, and the result says what is still lacking', async () => {
  const { home, args, run } = setUp(`shift 2; for name; do ${creates('$HOME/bin/$name')}; done`);
  for (const name of ['made-big', 'made-too'])
    home.skill(name, requires({ bins: [name] }, { install: [{ kind: 'node', package: name }] }));
  expect((await run('--skip', 'made-bag')).stderr).toMatch(/ERR_STEP_NOT_FOUND[^]*It has: made-big/);
  const terminal = inTerminal(home, [...args, 'notes', 'made-big', 'made-too', '--skip', 'made-big']);
  await terminal.waitFor('these 2 steps');
  terminal.type('1\r');
  await terminal.waitFor('this step');
  terminal.type('y\r');
  expect([await terminal.exit, home.read('calls')]).toEqual([{ code: 0 }, 'install -g made-up\n']);
  expect(terminal.text()).toMatch(
    /Now ready: notes\s+Still lacking:\s+made-big: made-big[^]*1 done\. 2 skills need attention/,
  );
});

test('`installed` lists what it added, and `uninstall` takes back only that', async () => {
  const { home, run } = setUp(
    `[ $1 = uninstall ] && exec rm "$HOME/bin/made-up"; ${creates('$HOME/bin/made-up')}`,
  );
  const cli = (...words: string[]) => home.cli([...words, '--dir', home.skills]);
  await run('--yes');
  expect((await cli('installed')).stdout).toMatch(/^made-up +tool +[\d-]+ +needed by notes\n$/);
  expect(await cli('uninstall', 'node', '--yes')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('ERR_NOT_INSTALLED'),
  });
  expect((await cli('uninstall', 'made-up', '--dry-run')).stdout).toMatch(
    /npm uninstall -g made-up[^]*still needed by notes/,
  );
  expect((await cli('uninstall', 'made-up')).stderr).toContain('ERR_CONFIRMATION_REQUIRED');
  expect(JSON.parse((await cli('uninstall', 'made-up', '--yes', '--json')).stdout).ok).toBe(true);
  expect(home.read('calls')).toBe('install -g made-up\nuninstall -g made-up\n');
  expect(JSON.parse((await cli('installed', '--json')).stdout)).toEqual({ changes: [] });
});

test('a tool that comes signed out is installed, and signing in is a step that takes a terminal', async () => {
  const { home, args, run } = setUp('cp "$HOME/given/gh" "$HOME/bin/gh"');
  const hosts = '"$HOME/.config/gh/hosts.yml"';
  const login = `printf 'Token: '; read -r token; mkdir -p "$HOME/.config/gh"; echo "$token" > ${hosts}`;
  home.tool(
    'gh',
    `case $2 in login) ${login};; status) [ -e ${hosts} ] || { echo not logged in; exit 1; };; esac`,
    'given',
  );
  home.config({ catalog: [{ id: 'gh', packages: [{ manager: 'npm', name: 'made-up' }] }] });
  home.skill('notes', requires({ bins: ['gh'] }), '```bash\ngh issue view 12\n```');
  expect((await run('--yes')).stdout).toMatch(/ok gh: It is installed, but .*signed out/);
  expect((await run('--yes')).stdout).toContain('To sign in, run `skillbar install-missing notes`');
  expect((await run('notes', '--yes')).stdout).toContain('Signing in takes a terminal');
  const terminal = inTerminal(home, [...args, 'notes', '--yes']);
  await terminal.waitFor('Token: ');
  terminal.type('abc\r');
  expect([await terminal.exit, (await home.health()).counts.ready]).toEqual([{ code: 0 }, 1]);
});

test('No changes nothing, and Ctrl-C cancels', async () => {
  const { home, args, ran } = setUp('echo started; sleep 300');
  const declined = inTerminal(home, args);
  await declined.waitFor('[y/N]');
  declined.type('\r');
  expect([await declined.exit, ran()]).toEqual([{ code: 1 }, false]);

  const interrupted = inTerminal(home, [...args, '--yes']);
  await interrupted.waitFor('started');
  interrupted.type('\x03');
  expect(await interrupted.exit).toEqual({ code: 130 });
  expect(interrupted.text()).toContain('cancelled made-up');
});
