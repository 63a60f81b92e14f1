// Node for Windows under Wine, as a user whose name has a space and letters outside every one code page.
// Wine has no PowerShell, winget or Git Bash.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { launcherFiles } from '../../src/core/host/launchers.ts';
import { requires, ROOT } from '../support/home.ts';
import { needs } from '../support/needs.ts';
import { endWindows, HOME, needsWindows } from '../support/wine.ts';

afterAll(endWindows);

const KEY = 'HKCU\\Environment';
const prints = (text: string) => `@echo off\r\necho ${text}\r\n`;
const statusesOf = ({ skills }) => Object.fromEntries(skills.map(({ name, status }) => [name, status]));

test("finds each agent's skills in the user's folder", async (context) => {
  const windows = await needsWindows(context);
  for (const agent of ['claude', 'codex'])
    windows.write(
      `.${agent}/skills/for-${agent}/SKILL.md`,
      `---\r\nname: for-${agent}\r\ndescription: A\r\n---\r\n`,
    );
  const { host, skills } = await windows.health([]);
  expect(host).toMatchObject({ os: 'win32', pathSource: 'login-shell' });
  expect(skills.filter(({ name }) => name.startsWith('for-'))).toMatchObject([
    { path: `${HOME}\\.claude\\skills\\for-claude\\SKILL.md`, status: 'ready' },
    { path: `${HOME}\\.codex\\skills\\for-codex\\SKILL.md`, status: 'ready' },
  ]);
});

test("goes by PATHEXT, asks a .cmd tool's version, and takes no WSL launcher for bash", async (context) => {
  const windows = await needsWindows(context);
  const tool = windows.write('my tools/widget.cmd', prints('widget 1.9.2'));
  for (const file of ['gadget', 'gizmo.ps1', 'WindowsApps/bash.exe']) windows.write(`my tools/${file}`, 'x');
  const dependencies = [
    { command: 'widget', min_version: '2.0' },
    ...['gadget', 'gizmo', 'bash'].map((command) => ({ command })),
  ];
  const { skills } = await windows.health(windows.skill('lookup', { dependencies }), {
    WINEPATH: `${HOME}\\my tools;${HOME}\\my tools\\WindowsApps`,
  });
  expect(skills[0].dependencies).toMatchObject([
    { state: 'wrong-version', version: '1.9.2', path: tool },
    { state: 'missing' },
    { state: 'missing' },
    { state: 'missing' },
  ]);
});

test('the PATH fix and its undo leave %NAME% in the registry as it was', async (context) => {
  const windows = await needsWindows(context);
  const before = '%TOOLS_HOME%\\bin;C:\\naïve\\';
  await windows.run(['reg', 'add', KEY, '/v', 'TOOLS_HOME', '/d', `${HOME}\\kit`, '/f']);
  await windows.run(['reg', 'add', KEY, '/v', 'Path', '/t', 'REG_EXPAND_SZ', '/d', before, '/f']);
  const stored = async () => {
    await windows.run(['reg', 'export', KEY, `${HOME}\\key.reg`, '/y']);
    return readFileSync(windows.local('key.reg'), 'utf16le');
  };
  const untouched = await stored();
  windows.write('kit/bin/hammer.cmd', prints('1.0'));
  windows.write('.local/bin/quill.cmd', prints('1.0'));
  const dir = windows.skill('paths', requires({ bins: ['hammer', 'quill'] }));
  const states = async () => (await windows.health(dir)).skills[0].dependencies.map(({ state }) => state);
  expect(await states()).toEqual(['ok', 'off-path']);

  expect(await windows.cli(['install-missing', '--yes', ...dir])).toMatchObject({ exitCode: 0 });
  expect((await windows.run(['reg', 'query', KEY, '/v', 'Path'])).stdout).toMatch(
    /REG_EXPAND_SZ.*\.local\\bin;%TOOLS_HOME%\\bin;/,
  );
  expect(await states()).toEqual(['ok', 'ok']);

  await windows.cli(['install-missing', '--undo-path', `${HOME}\\.local\\bin`]);
  expect(await stored()).toBe(untouched);
});

test("cmd.exe starts a launcher whose program lies in the user's folder", async (context) => {
  const windows = await needsWindows(context);
  const script = windows.write('programs/say.cjs', 'console.log(process.env.WORD, process.argv[2])');
  const launched = { argv: ['node', script], env: { WORD: 'hello' }, mark: 'A mark' };
  const [batch] = launcherFiles(`${HOME}\\launchers\\say`, launched, 'win32');
  windows.write('launchers/say.cmd', batch.text);
  expect(await windows.run(['cmd', '/c', 'say.cmd', 'Ada'], { cwd: `${HOME}\\launchers` })).toMatchObject({
    status: 0,
    stdout: 'hello Ada\n',
  });
});

test('connect writes a hook whose command gives the inventory, and disconnect takes it out', async (context) => {
  const windows = await needsWindows(context);
  const settings = '{\r\n  "model": "opus"\r\n}\r\n';
  windows.write('.claude/settings.json', settings);
  windows.write('.claude/skills/notes/SKILL.md', '---\nname: notes\ndescription: Notes\n---\n');
  expect(await windows.cli(['connect', 'claude', '--yes'])).toMatchObject({ exitCode: 0 });
  const [{ command }] = JSON.parse(windows.read('.claude/settings.json')).hooks.SessionStart[0].hooks;
  const [, program, script] = /& '([^']+)' '([^']+)' context --hook claude/.exec(command) ?? [];
  // The first call may outlast the hook's deadline on a busy machine, and leaves its result for the next.
  await expect
    .poll(async () => (await windows.run([program, script, 'context', '--hook', 'claude'])).stdout)
    .toContain('notes');
  await windows.cli(['disconnect', 'claude', '--yes']);
  expect(windows.read('.claude/settings.json')).toBe(settings);
});

test("set-key takes a line as cmd.exe pipes it, and Codex's verdict follows", async (context) => {
  const windows = await needsWindows(context);
  windows.write(
    '.codex/skills/cards/SKILL.md',
    '---\nname: cards\ndescription: A\nrequires: { env: [CARDS_TOKEN] }\n---\n',
  );
  const before = '# mine\r\nOTHER=1\r\n';
  windows.write('.codex/.env', before);
  const status = async () => statusesOf(await windows.health(['--agent', 'codex'])).cards;
  expect(await status()).toBe('unavailable');
  const set = await windows.run(['node', windows.script, 'set-key', 'CARDS_TOKEN', '--yes'], {
    input: 'abc123\r\n',
  });
  expect(set).toMatchObject({ status: 0, stdout: expect.not.stringContaining('abc123') });
  expect(windows.read('.codex/.env')).toMatch(/^# mine\r\nOTHER=1\r\nCARDS_TOKEN=["']?abc123["']?\r\n$/);
  expect(await status()).toBe('ready');
  await windows.cli(['unset-key', 'CARDS_TOKEN', '--yes']);
  expect(windows.read('.codex/.env')).toBe(before);
});

test('the bundled analyze_logs needs only Node', async (context) => {
  const windows = await needsWindows(context);
  const file = windows.write('my app.log', 'INFO up\r\nERROR disk is full\r\n');
  expect(await windows.cli(['invoke', 'analyze_logs', '--file', file, '--no-sandbox'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('disk is full'),
  });
});

test('invoke runs a Node skill only with --no-sandbox, with its values and its toolPaths', async (context) => {
  const windows = await needsWindows(context);
  const dir = windows.skill('echo', {
    entrypoint: 'main.cjs',
    parameters: [{ name: 'text', type: 'string' }],
  });
  const tool = windows.write('builds/memo-2.cmd', prints('from memo'));
  windows.write('own/config.yaml', JSON.stringify({ toolPaths: { memo: tool } }));
  windows.write(
    'echo/echo/main.cjs',
    "console.log(process.argv[3], require('child_process').execSync('memo').toString().trim()); process.exit(3)",
  );
  const text = 'a "b" & %PATH% 語\\';
  const invoke = (...flags) =>
    windows.cli(['invoke', 'echo', '--text', text, '--yes', ...dir, ...flags], {
      SKILLBAR_HOME: `${HOME}\\own`,
    });
  expect((await invoke()).stderr).toContain('ERR_SANDBOX_UNAVAILABLE');
  expect(await invoke('--no-sandbox')).toMatchObject({ exitCode: 3, stdout: `${text} from memo` });
});

test('a batch file can be an entrypoint', async (context) => {
  const windows = await needsWindows(context);
  const dir = windows.skill('batch', { entrypoint: 'main.cmd' });
  windows.write('batch/batch/main.cmd', prints('got %1'));
  const { stdout } = await windows.cli(['invoke', 'batch', '--yes', '--no-sandbox', ...dir, '--', 'a&b']);
  expect(stdout.trim()).toBe('got "a&b"');
});

test('a run that hangs is ended at its time limit', async (context) => {
  const windows = await needsWindows(context);
  const dir = windows.skill('hang', { entrypoint: 'main.cjs' });
  windows.write(
    'hang/hang/main.cjs',
    "setTimeout(() => require('fs').writeFileSync(__dirname + '/late', ''), 60000)",
  );
  const { exitCode } = await windows.cli([
    'invoke',
    'hang',
    '--yes',
    '--no-sandbox',
    '--timeout',
    '1',
    ...dir,
  ]);
  expect([exitCode, existsSync(windows.local('hang/hang/late'))]).toEqual([124, false]);
});

test('a shell template needs Git Bash, which is found off the PATH', async (context) => {
  const windows = await needsWindows(context);
  const dir = windows.skill(
    'greet',
    { parameters: [{ name: 'name', type: 'string' }] },
    '## Execution\n\n```bash\necho {{name}}\n```\n',
  );
  expect(statusesOf(await windows.health(dir))).toEqual({ greet: 'unavailable' });
  for (const folder of ['bin', 'usr/bin'])
    windows.write(`AppData/Local/Programs/Git/${folder}/bash.exe`, 'MZ');
  expect(statusesOf(await windows.health(dir))).toEqual({ greet: 'ready' });
});

test("Claude Code has Git Bash's tools and no .cmd by its bare name, and Codex the other way round", async (context) => {
  const windows = await needsWindows(context);
  for (const file of ['bin/bash.exe', 'usr/bin/bash.exe', 'usr/bin/winpty.exe'])
    windows.write(`PortableGit/${file}`, 'MZ');
  windows.write('cmd-only/widget.cmd', prints('1.0'));
  for (const agent of ['claude', 'codex'])
    for (const bin of ['winpty', 'widget'])
      windows.write(
        `.${agent}/skills/${bin}/SKILL.md`,
        `---\nname: ${bin}\ndescription: A\nrequires: { bins: [${bin}] }\n---\n`,
      );
  const env = {
    WINEPATH: `${HOME}\\cmd-only`,
    CLAUDE_CODE_GIT_BASH_PATH: `${HOME}\\PortableGit\\bin\\bash.exe`,
  };
  const statusesFor = async (agent) => statusesOf(await windows.health(['--agent', agent], env));
  expect(await statusesFor('claude')).toMatchObject({ winpty: 'ready', widget: 'unavailable' });
  expect(await statusesFor('codex')).toMatchObject({ winpty: 'unavailable', widget: 'ready' });
});

test('a pty job ends with its program, and one with no console input can still ask', async (context) => {
  needs(context, process.env.SKILLBAR_TEST_PACKAGES, 'the npm registry and SKILLBAR_TEST_PACKAGES=1');
  const windows = await needsWindows(context);
  const version = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).dependencies[
    '@lydell/node-pty'
  ];
  const binary = `@lydell/node-pty-win32-x64@${version}`;
  await execa('npm', ['install', '--prefix', windows.local('pty'), '--force', '--prefer-offline', binary]);

  const source = (path) => JSON.stringify(`file:///Z:${ROOT}/src/${path}.ts`);
  const flags = ['--no-warnings', '--experimental-transform-types'];
  windows.write(
    'pty/ask.mjs',
    `import { writeFileSync } from 'node:fs';
    import { openConsoleInput } from ${source('cli/terminal/console-input')};
    const had = process.stdin.isTTY === true;
    openConsoleInput();
    writeFileSync('asking', '');
    process.stdin.once('data', (line) => (writeFileSync('answer', [had, process.stdin.isTTY, process.stderr.isTTY, line].join()), process.exit(3)));`,
  );
  windows.write('pty/ask.cmd', `@node ${flags.join(' ')} %1 <nul\r\n@exit /b %errorlevel%\r\n`);
  const main = windows.write(
    'pty/main.mjs',
    `import { existsSync } from 'node:fs';
    import { startPtyJob } from ${source('core/process/pty-job')};
    const cwd = import.meta.dirname;
    const job = startPtyJob({ argv: [cwd + '/ask.cmd', 'ask.mjs'], env: process.env, cwd, timeoutSeconds: 60 }, () => {});
    const typing = setInterval(() => existsSync(cwd + '/asking') && job.write('y\\r'), 200);
    console.log(JSON.stringify(await job.exit));
    clearInterval(typing);
    setTimeout(() => process.exit(9), 10000).unref();`,
  );
  const { exitCode, stdout } = await windows.node([...flags, main], {
    NODE_PATH: `${HOME}\\pty\\node_modules`,
  });
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: '{"code":3}' });
  expect(windows.read('pty/answer').trim()).toBe('false,true,true,y');
});
