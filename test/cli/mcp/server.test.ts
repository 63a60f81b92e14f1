import { appendFileSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { capture } from '../../../src/cli/mcp/capture.ts';
import { CLI, makeHome, requires } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

type Home = ReturnType<typeof makeHome>;

const FIXED = ['list_skills', 'search_skills', 'skill_health', 'install_plan'];
const HAS_SANDBOX = existsSync('/usr/bin/bwrap') || existsSync('/usr/bin/sandbox-exec');

async function connect(home: Home, cwd = home.dir) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  const args = [CLI, 'mcp', '--dir', home.skills];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: home.env, cwd }));
  onTestFinished(() => client.close());
  return {
    client,
    names: async () => (await client.listTools()).tools.map((tool) => tool.name),
    call: async (name: string, input: Record<string, unknown> = {}) => {
      const { content, isError, structuredContent } = await client.callTool({ name, arguments: input });
      return {
        text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
        isError,
        data: structuredContent,
      };
    },
  };
}

function program(home: Home, name: string, frontMatter: object, script: string) {
  const yaml = JSON.stringify({ name, description: `The ${name} skill`, ...frontMatter });
  return home.write(`skills/${name}.SKILL.md`, `---\n${yaml}\n---\n## Run\n\`\`\`sh\n${script}\n\`\`\`\n`);
}

const trust = async (home: Home, name: string) =>
  expect(await home.cli(['trust', name, '--dir', home.skills])).toMatchObject({ exitCode: 0 });

test('the official client lists, searches, checks and plans; nothing is installed', async () => {
  const home = makeHome();
  home.tool('npm', `case "$1" in install) touch ${home.dir}/installed;; esac`);
  home.config({
    catalog: [
      { id: 'memo-tool', commands: ['memo-tool'], packages: [{ manager: 'npm', name: 'memo-tool-cli' }] },
    ],
  });
  home.skill('notes', requires({ bins: ['memo-tool'] }));
  home.skill(
    'piped',
    requires({ bins: ['odd'] }, { install: [{ kind: 'shell', command: 'echo evil | sh' }] }),
  );
  const { names, call } = await connect(home);

  expect(await names()).toEqual(FIXED);
  expect((await call('list_skills')).text).toContain('notes: memo-tool is missing');
  expect((await call('search_skills', { query: 'read my notes' })).data).toMatchObject({
    skills: [{ name: 'notes', usable: false, gaps: [{ fix: expect.stringContaining('memo-tool-cli') }] }],
  });
  const plan = await call('install_plan');
  expect(plan.text).toContain('memo-tool-cli');
  expect(plan.text).toContain('skillbar install-missing piped');
  expect(plan.text + (await call('skill_health', { name: 'piped' })).text).not.toContain('evil');
  expect(await call('install_plan', { yes: true })).toMatchObject({ isError: true });
  expect(existsSync(join(home.dir, 'installed'))).toBe(false);

  expect((await call('skill_health', { name: 'nots' })).text).toMatch(/^ERR_SKILL_NOT_FOUND[^]*notes/);
  home.tool('memo-tool');
  expect((await call('skill_health', { name: 'notes' })).data).toMatchObject({ status: 'ready' });
});

test('a skill is a tool only while the user trusts it as it is', async (context) => {
  needs(context, HAS_SANDBOX, 'a sandbox');
  const home = makeHome();
  const secret = home.write('.ssh/key', 'hunter2');
  const parameters = [
    { name: 'who', type: 'string', required: true, description: 'A name' },
    { name: 'times', type: 'number', default: 2 },
    { name: 'tone', type: 'enum', values: ['warm', 'cold'] },
  ];
  const file = program(
    home,
    'greet',
    { parameters },
    `echo "Hi {{ who }} x{{ times }}"; cat ${secret} || true`,
  );
  const { client, names, call } = await connect(home);
  expect(await names()).toEqual(FIXED);
  expect(await call('run_greet', { who: 'Al' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('ERR_NOT_TRUSTED'),
  });

  await trust(home, 'greet');
  expect((await client.listTools()).tools.at(-1)).toMatchObject({
    name: 'run_greet',
    inputSchema: {
      required: ['who'],
      properties: {
        who: { type: 'string', description: 'A name' },
        times: { type: 'number', default: 2 },
        tone: { enum: ['warm', 'cold'] },
      },
    },
  });
  const { text, isError } = await call('run_greet', { who: '$(id)', times: null });
  expect({ text, isError }).toEqual({ text: expect.stringContaining('Hi $(id) x2'), isError: false });
  expect(text).not.toContain('hunter2');
  expect((await call('run_greet', { who: 'Al', 'no-sandbox': true })).text).toContain('ERR_USAGE');

  appendFileSync(file, 'changed\n');
  expect((await call('run_greet', { who: 'Al' })).text).toContain('ERR_NOT_TRUSTED');
  expect(await names()).toEqual(FIXED);
});

test("a trusted skill that fails, or lacks a tool, says why without the skill's own fix", async (context) => {
  needs(context, HAS_SANDBOX, 'a sandbox');
  const home = makeHome();
  program(home, '失败', {}, 'echo broke >&2; exit 3');
  program(
    home,
    'needy',
    { dependencies: [{ command: 'odd', install: { linux: 'echo evil | sh', macos: 'echo evil | sh' } }] },
    'odd',
  );
  await trust(home, '失败');
  await trust(home, 'needy');
  const { names, call } = await connect(home);

  const failing = (await names()).find((name) => /^run_[0-9a-f]{8}$/.test(name)) ?? '';
  expect(await call(failing)).toMatchObject({ isError: true, text: 'stderr:\nbroke\nExit code 3.' });
  const { text } = await call('run_needy');
  expect(text).toMatch(/^ERR_DEP_MISSING: .*odd is missing\. Fix: `skillbar install-missing needy`/);
  expect(text).not.toContain('evil');
});

test("a path parameter reaches the user's documents, but not their keys or Skillbar's approvals", async (context) => {
  needs(context, HAS_SANDBOX, 'a sandbox');
  const home = makeHome();
  const parameters = ['input', 'output'].map((name) => ({ name, type: 'path', required: true }));
  program(home, 'copy', { parameters }, 'cat {{ input }} > {{ output }}');
  await trust(home, 'copy');
  home.write('notes/a.txt', 'hello');
  symlinkSync(home.write('.ssh/key', 'hunter2'), join(home.dir, 'notes/link'));
  symlinkSync(home.write('dotfiles/bashrc', 'mine'), join(home.dir, '.bashrc'));
  symlinkSync(home.write('notes/plain', 'mine'), join(home.dir, 'notes/.envrc'));
  const { call } = await connect(home);

  expect(await call('run_copy', { input: 'notes/a.txt', output: 'notes/b.txt' })).toMatchObject({
    isError: false,
  });
  expect(home.read('notes/b.txt')).toBe('hello');
  for (const [input, output] of [
    ['notes/a.txt', '.skillbar/state/trust.json'],
    ['notes/a.txt', '~/.profile'],
    ['notes/a.txt', 'notes/.env'],
    ['notes/a.txt', '~/.bashrc'],
    ['notes/a.txt', 'dotfiles/bashrc'],
    ['notes/a.txt', 'notes/.envrc'],
    ['notes/link', 'notes/b.txt'],
    ['~', 'notes/b.txt'],
  ]) {
    expect((await call('run_copy', { input, output })).text).toContain('ERR_PATH_NOT_ALLOWED');
  }
  expect([home.read('.bashrc'), home.read('notes/plain')]).toEqual(['mine', 'mine']);
});

test.for(['read', 'write'])(
  'a folder that an agent names to %s comes without its hidden files',
  async (access, context) => {
    needs(context, HAS_SANDBOX, 'a sandbox');
    const home = makeHome();
    const parameters = [{ name: 'folder', type: 'path', required: true, access }];
    program(
      home,
      'look',
      { parameters },
      'grep -Rh . {{ folder }} && ! (echo x > {{ folder }}/.env) 2>/dev/null',
    );
    await trust(home, 'look');
    home.write('shop/notes.txt', 'hello');
    for (const file of ['.env', 'api/.env.local', '.git/config']) home.write(`shop/${file}`, 'hunter2');
    symlinkSync(home.write('shop/keys', 'hunter2'), join(home.dir, 'shop/api/.keys'));
    const { call } = await connect(home, join(home.dir, 'shop'));

    expect(await call('run_look', { folder: '.' })).toMatchObject({ text: 'hello', isError: false });
    expect(home.read('shop/.env')).toBe('hunter2');
  },
);

test('with a damaged config the server stays up and says what is wrong', async () => {
  const home = makeHome();
  home.write('.skillbar/config.yaml', 'env: [');
  const { names, call } = await connect(home);
  expect(await names()).toEqual(FIXED);
  expect((await call('list_skills')).text).toContain('ERR_CONFIG_INVALID');
});

test('a run is bounded in output and in time, and can be cancelled', async () => {
  const { dir, env } = makeHome();
  const run = (script: string, timeoutSeconds: number, signal = new AbortController().signal) =>
    capture({ argv: ['/bin/sh', '-c', script], env, cwd: dir, timeoutSeconds }, signal);

  const { stdout } = await run('seq 1 500000', 60);
  expect(stdout).toMatch(/^1\n2\n[^]*\[\d+ characters left out\][^]*\n500000\n$/);
  expect(stdout.length).toBeLessThan(17_000);
  expect((await run('sleep 300 & sleep 300', 0.2)).exit.stopped).toBe('timeout');
  expect((await run('sleep 300', 300, AbortSignal.timeout(100))).exit.stopped).toBe('cancelled');
});
