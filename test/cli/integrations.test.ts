import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, requires } from '../support/home.ts';
import { isAlive } from '../support/is-alive.ts';
import { creates } from '../support/machine.ts';
import { hooksOf, makeAgentHome, serverScript } from '../support/servers.ts';

type Home = ReturnType<typeof makeAgentHome>;
const has = (text: string) => expect.stringContaining(text);
const json = async (home: Home, ...args: string[]) =>
  JSON.parse((await home.cli([...args, '--json'])).stdout);

describe('a broken server', () => {
  const broken = () => {
    const home = makeAgentHome();
    home.config({ catalog: [{ id: 'zloom', packages: [{ manager: 'npm', name: 'zloom' }] }] });
    home.tool('npm', `case "$1" in install) ${creates('$HOME/bin/zloom')} ;; esac`);
    home.servers('claude', { 'shop-db': { command: 'zloom' } });
    return home;
  };

  test('counts, is in the inventory and the export, and is fixed by its name', async () => {
    const home = broken();
    expect(await home.cli(['health', '--strict'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(
        /^1 MCP server needs attention[^]*shop-db +MCP server; zloom is not installed/,
      ),
    });
    expect((await home.cli(['context', '--agent', 'claude'])).stdout).toMatch(
      /^- \[unavailable\] MCP server shop-db: zloom is missing\. Fix: `npm install/m,
    );
    expect((await home.cli(['context', '--agent', 'codex'])).stdout).not.toContain('shop-db');
    expect((await home.cli(['export', 'shop-db'])).stdout).toMatch(/npm install.* zloom/);
    expect(await home.cli(['install-missing', 'shop-db', '--yes'])).toMatchObject({
      exitCode: 0,
      stdout: has('Now ready: shop-db'),
    });
    expect(await json(home, 'health')).toMatchObject({ attention: 0, integrations: [{ status: 'ready' }] });
    expect((await home.cli(['context', '--agent', 'claude'])).stdout).not.toContain('shop-db');
  });

  test('is worse than in a baseline, unless it is muted', async () => {
    const home = makeAgentHome();
    home.servers('claude', { 'shop-db': { command: 'node' } });
    const file = home.json('baseline.json', await json(home, 'health'));
    home.servers('claude', { 'shop-db': { command: 'zloom' } });
    expect((await json(home, 'health', '--baseline', file)).baseline.changes).toMatchObject([
      { skill: 'shop-db', kind: 'mcp-server', change: 'worse' },
    ]);
    expect(await json(home, 'mute', 'shop-db')).toMatchObject({ attention: 0 });
    expect((await home.cli(['health', '--strict', '--baseline', file])).exitCode).toBe(0);
  });

  test('is muted apart from a skill of its name', async () => {
    const home = broken();
    home.skill('shop-db', requires({ bins: ['zloom'] }), '', '.claude/skills');
    const mutedAfter = async (...args: string[]) => {
      await home.cli(args);
      const { skills, integrations } = await json(home, 'health');
      return [...skills, ...integrations].filter(({ muted }) => muted).map(({ kind = 'skill' }) => kind);
    };
    expect((await home.cli([])).stdout).toMatch(/^2 items need attention/);
    expect(await mutedAfter('mute', 'mcp-server/shop-db')).toEqual(['mcp-server']);
    expect(await mutedAfter('unmute', 'shop-db')).toEqual([]);
    home.config({ skills: { 'shop-db': { muted: true } } });
    expect(await mutedAfter('list')).toEqual(['skill']);
    expect(await mutedAfter('mute', 'shop-db')).toEqual(['skill', 'mcp-server']);
    expect(await mutedAfter('unmute', 'shop-db')).toEqual(['mcp-server']);
  });

  test('takes its key from set-key', async () => {
    const home = makeAgentHome();
    home.servers('claude', { 'shop-db': { command: 'node', env: { URL: '${SHOP_DB_URL}' } } });
    expect(await home.cli(['set-key', 'SHOP_DB_URL', '--yes'], { input: 'postgres://db\n' })).toMatchObject({
      exitCode: 0,
      stdout: has('Now ready: shop-db'),
    });
  });
});

test('a server that `claude mcp add` keeps under a project has a row in any folder', async () => {
  const home = makeAgentHome();
  home.write('.claude/.keep', '');
  home.skill('notes', requires({ bins: ['zloom'] }), '', 'shop/.claude/skills');
  const cwd = join(home.write('elsewhere/.git/HEAD', ''), '../..');
  const db = (command: string) => ({ mcpServers: { db: { type: 'stdio', command } } });
  const rowsWith = async (projects: object) => {
    home.json('.claude.json', { projects });
    const { attention, integrations } = JSON.parse((await home.cli(['health', '--json'], { cwd })).stdout);
    return [attention, ...integrations.map((row: Record<string, string>) => `${row.project} ${row.status}`)];
  };
  expect(await rowsWith({ [join(home.dir, 'gone')]: db('zloom') })).toEqual([0]);
  expect(await rowsWith({ [join(home.dir, 'gone')]: db('zloom'), [home.shop]: db('zloom') })).toEqual([
    1,
    `${home.shop} unavailable`,
  ]);
  expect(await rowsWith({ [home.dir]: db('node'), [cwd]: db('node'), [home.shop]: db('zloom') })).toEqual([
    1,
    `${cwd} ready`,
    `${home.dir} ready`,
    `${home.shop} unavailable`,
  ]);
  expect((await home.cli([], { cwd })).stdout).toMatch(/db \(~\/shop\) +MCP server; zloom is not installed/);
  expect((await home.cli(['status', 'db'], { cwd })).stdout).toMatch(/Project +~\/shop/);
  expect((await home.cli(['context', '--agent', 'claude'], { cwd })).stdout).not.toContain('zloom');
  expect(await rowsWith({ [home.shop]: { ...db('zloom'), disabledMcpServers: ['db'] } })).toEqual([
    0,
    `${home.shop} disabled`,
  ]);
});

test("a piece of Skillbar's own counts once it is broken", async () => {
  const home = makeAgentHome();
  home.json('.claude/settings.json', hooksOf(`node ${home.dir}/moved/skillbar-hook.cjs claude`));
  expect((await home.cli([])).stdout).toMatch(/^1 hook needs attention[^]*skillbar-hook/);
});

test('no token in the settings reaches any output or any file of Skillbar', async () => {
  const home = makeAgentHome();
  const script = home.write(
    'loom/serve.js',
    'console.error(process.argv.join(" "), JSON.stringify(process.env), new URL(process.env.DB).password); process.exit(1);',
  );
  const args = [
    script,
    '--token',
    'zqxone',
    '--key=zqxtwo',
    'zqx3three',
    'https://u:zqxfour@a.example/zqx5five?k=zqxsix',
  ];
  home.servers('claude', {
    loom: {
      command: 'node',
      args: [...args, '${LOOM_KEY}'],
      env: { A: 'zqxseven', DB: 'postgres://u:zqxeight@db/x' },
    },
    line: { command: 'gone --token zqxnine' },
    path: { command: '/bin/sh zqxpath' },
    address: { command: 'https://a.example/zqxaddress' },
    shell: { command: 'sh', args: ['-c', 'gone --password zqxten'] },
    remote: {
      type: 'http',
      url: 'https://a.example/zqxeleven?k=${GONE}',
      headers: { A: 'Bearer zqxtwelve' },
    },
  });
  home.json(
    '.claude/settings.json',
    hooksOf('A=zqxfirst gone -u zqxsecond | sh ./zz.sh https://a.example/zqxthird'),
  );
  home.json('.cursor/mcp.json', '{ "mcpServers": { zqxbroken }');
  const env = { LOOM_KEY: 'zqxinherited' };
  const outputs = [];
  for (const words of [
    'health --all',
    'health --json',
    'context --json',
    'install-missing --dry-run --json',
    'export',
    'test loom --yes',
    'test shell --yes --json',
  ]) {
    const { stdout, stderr } = await home.cli(words.split(' '), { env });
    outputs.push(stdout, stderr);
  }
  const folder = join(home.dir, '.skillbar');
  const stored = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  expect(outputs.join()).toContain('--token … --key=…');
  expect([...outputs, ...stored].join('\n').match(/.{0,30}zqx\w*/g)).toBeNull();
});

test("Skillbar's own hooks and server raise no alarm", async () => {
  const home = makeAgentHome();
  for (const folder of [
    '.claude',
    '.codex',
    '.gemini',
    '.copilot',
    '.cursor',
    '.openclaw',
    '.config/opencode',
  ])
    home.write(`${folder}/.keep`, '');
  const agents = ['claude', 'codex', 'gemini', 'copilot', 'cursor', 'openclaw', 'opencode'];
  expect((await home.cli(['connect', ...agents, '--yes'])).exitCode).toBe(0);
  home.servers('claude', { skillbar: { command: process.execPath, args: [CLI, 'mcp'] } });
  const { attention, integrations } = await json(home, 'health');
  expect(integrations.length).toBeGreaterThan(1);
  expect((await home.cli([])).stdout).toMatch(/^Nothing needs attention\n/);
  expect([attention, integrations.filter(({ status }: { status: string }) => status !== 'ready')]).toEqual([
    0,
    [],
  ]);
  expect((await home.cli(['test', 'skillbar', '--yes'])).exitCode).toBe(0);
});

describe('test', () => {
  const withServer = (text: string) => {
    const home = makeAgentHome();
    const loom = { command: 'node', args: [home.write('loom/serve.js', text)] };
    home.servers('claude', { loom });
    return { home, loom };
  };
  // A child, and a daemon that has left the server's session and its parent.
  const FAMILY = `
    const { spawn, execSync } = require('child_process');
    const daemon = execSync('sleep 60 >/dev/null 2>&1 & echo $!', { detached: true }).toString().trim();
    require('fs').writeFileSync(__dirname + '/pids', [process.pid, spawn('sleep', ['60']).pid, daemon].join(' '));
    process.on('SIGTERM', () => {});`;

  test('shows the command, and starts nothing without a yes; nor does a scan', async () => {
    const { home, loom } = withServer(serverScript(FAMILY));
    await home.cli(['health']);
    expect(await home.cli(['test', 'loom'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(new RegExp(`node ${loom.args[0]}\\n[^]*--yes`)),
    });
    expect(existsSync(join(home.dir, 'loom/pids'))).toBe(false);
  });

  test.each([
    ['answers', serverScript(`${FAMILY} console.log('A banner');`), 0, 'has 2 tools', '30'],
    ['hangs', `${FAMILY} setInterval(() => {}, 1000);`, 1, 'no answer in 3 seconds', '3'],
    [
      'ends',
      `${FAMILY} console.error('No loom here'); process.exit(3);`,
      1,
      'exit code 3 before it answered.\n  │ No loom here',
      '30',
    ],
  ])('leaves nothing running of a server that %s', async (_, script, exitCode, words, seconds) => {
    const { home } = withServer(script);
    expect(await home.cli(['test', 'loom', '--yes', '--timeout', seconds])).toMatchObject({
      exitCode,
      stdout: has(words),
    });
    await expect.poll(() => home.read('loom/pids').split(' ').filter(isAlive)).toEqual([]);
  });

  test('gives the server what each of its agents would', async () => {
    const { home, loom } = withServer(
      serverScript("if (!process.env['LOOM' + '_URL']) throw new Error('No address');"),
    );
    home.servers('codex', { loom });
    const { stdout } = await home.cli(['test', 'loom', '--yes', '--json'], { env: { LOOM_URL: 'x' } });
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      tests: [
        { agent: 'claude', ok: true, tools: 2 },
        { agent: 'codex', ok: false, stderr: expect.arrayContaining(['Error: No address']) },
      ],
    });
  });

  test('names the cause and the fix of a failure that no scan could see', async () => {
    const { home } = withServer(
      "require('child_process').execSync(['z', 'loom'].join(''), { stdio: 'inherit' });",
    );
    home.config({ catalog: [{ id: 'zloom', packages: [{ manager: 'npm', name: 'zloom' }] }] });
    home.tool('npm');
    expect((await json(home, 'test', 'loom', '--yes')).tests).toMatchObject([
      { cause: has('zloom is not installed'), install: has('npm install') },
    ]);
  });

  test("shows the server's own error when npx's cache is half unpacked", async () => {
    const home = makeAgentHome();
    const main = home.write('.npm/_npx/a1b2/node_modules/loom-server/index.js', "require('./lost.js');");
    home.tool('npx', `exec node ${main}`);
    home.servers('claude', { loom: { command: 'npx', args: ['-y', 'loom-server'] } });
    expect(await home.cli(['test', 'loom', '--yes'])).toMatchObject({
      exitCode: 1,
      stderr: has('npx -y loom-server'),
      stdout: expect.stringMatching(/Cannot find module '\.\/lost\.js'[^]*Delete the folder \S+_npx\/a1b2,/),
    });
    home.write(main, serverScript());
    expect((await home.cli(['test', 'loom', '--yes'])).exitCode).toBe(0);
  });

  test.each([
    ['remote', 'ERR_SERVER_REMOTE'],
    ['line', 'ERR_SERVER_UNTESTABLE'],
    ['true-hook', 'ERR_NOT_A_SERVER'],
  ])('refuses %s', async (name, code) => {
    const home = makeAgentHome();
    home.servers('claude', {
      remote: { type: 'http', url: 'https://a.example' },
      line: { command: 'node a.js' },
    });
    home.json('.claude/settings.json', hooksOf('true'));
    expect(await home.cli(['test', name, '--yes'])).toMatchObject({ exitCode: 1, stderr: has(code) });
  });
});
