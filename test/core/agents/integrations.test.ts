import { chmodSync, cpSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isLacking } from '../../../src/core/health/report.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { scan } from '../../../src/core/scan.ts';
import {
  hooksOf,
  makeAgentHome,
  SERVER_FILES,
  serverScript,
  type ServerAgent,
} from '../../support/servers.ts';

type Home = ReturnType<typeof makeAgentHome>;
const has = (text: string) => expect.stringContaining(text);

async function reportOf(home: Home, env = {}) {
  const session = home.session({ dirs: [], cwd: home.shop, env: { ...home.env, ...env } });
  return english((await scan(session)).report);
}

/** The integrations, each with the dependencies that it lacks. */
async function rowsOf(home: Home, env = {}) {
  const { integrations } = await reportOf(home, env);
  return integrations.map((row) => ({ ...row, lacks: row.dependencies.filter(isLacking) }));
}

const READY = [{ status: 'ready' }];

describe('an MCP server', () => {
  test.each(Object.keys(SERVER_FILES) as ServerAgent[])("of %s's needs its program", async (agent) => {
    const home = makeAgentHome();
    home.servers(agent, { loom: { command: 'loom-server', args: ['--stdio'] } });
    expect(await rowsOf(home)).toMatchObject([
      {
        kind: 'mcp-server',
        name: 'loom',
        status: 'unavailable',
        verdicts: { [agent]: { status: 'unavailable' } },
        lacks: [{ kind: 'command', name: 'loom-server', state: 'missing' }],
      },
    ]);
    const { attention, skills, total, unavailable } = await reportOf(home);
    expect([attention, total, unavailable]).toEqual([
      1,
      skills.length,
      skills.filter(({ usable }) => !usable).length,
    ]);
    expect(skills.every(({ example }) => example)).toBe(true);
    home.tool('loom-server');
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test('whose program is off the PATH gets the fix', async () => {
    const home = makeAgentHome();
    home.servers('gemini', { loom: { command: 'loom-server' } });
    home.tool('loom-server', 'exit 0', 'go/bin');
    expect(await rowsOf(home)).toMatchObject([
      { lacks: [{ state: 'off-path', install: expect.any(String) }] },
    ]);
    expect(await rowsOf(home, { PATH: `${home.dir}/go/bin:${home.env.PATH}` })).toMatchObject(READY);
  });

  test('in several agents is one row, judged in the environment that each gives it', async () => {
    const home = makeAgentHome();
    const script = home.write(
      'loom/serve.js',
      "if (!process.env.LOOM_API_KEY) { console.error('Set LOOM_API_KEY'); process.exit(1); }",
    );
    const loom = { command: 'node', args: [script] };
    for (const agent of ['claude', 'codex', 'gemini', 'openclaw'] as const) home.servers(agent, { loom });
    const env = { LOOM_API_KEY: 'k-123456' };
    expect(await rowsOf(home, env)).toMatchObject([
      {
        verdicts: {
          claude: { status: 'ready' },
          codex: { status: 'at-risk', reason: has('`env_vars`') },
          gemini: { status: 'at-risk', reason: has('`env`') },
          openclaw: { status: 'at-risk' },
        },
      },
    ]);
    home.servers('codex', { loom: { ...loom, env_vars: ['LOOM_API_KEY'] } });
    home.servers('gemini', { loom: { ...loom, env: { LOOM_API_KEY: '$LOOM_API_KEY' } } });
    home.servers('openclaw', { loom: { ...loom, env: { LOOM_API_KEY: 'its-own' } } });
    expect(await rowsOf(home, env)).toMatchObject(READY);
  });

  test.each<[ServerAgent, Record<string, unknown>]>([
    ['claude', { command: 'node', args: ['--url', '${SHOP_DB_URL}', '${SHOP_PORT:-80}'] }],
    [
      'claude',
      { type: 'http', url: 'https://shop.example', headers: { Authorization: 'Bearer ${SHOP_DB_URL}' } },
    ],
    ['codex', { url: 'https://shop.example', bearer_token_env_var: 'SHOP_DB_URL' }],
    ['gemini', { command: 'node', env: { URL: '$SHOP_DB_URL', PASSWORD: 'pa$SWORD' } }],
    ['openclaw', { command: 'node', env: { URL: '${SHOP_DB_URL}' } }],
    ['cursor', { command: 'node', env: { URL: '${env:SHOP_DB_URL}' } }],
    ['opencode', { command: 'node', env: { URL: '{env:SHOP_DB_URL}' } }],
  ])('of %s needs the variable in %j', async (agent, shop) => {
    const home = makeAgentHome();
    home.servers(agent, { shop });
    expect(await rowsOf(home)).toMatchObject([
      { lacks: [{ kind: 'env', name: 'SHOP_DB_URL', state: 'missing' }] },
    ]);
    expect(await rowsOf(home, { SHOP_DB_URL: 'postgres://db' })).toMatchObject(READY);
  });

  test('gets no value from a reference that its agent does not expand', async () => {
    const home = makeAgentHome();
    home.servers('codex', { shop: { command: 'node', env: { SHOP_KEY: '${SHOP_KEY}' } } });
    expect(await rowsOf(home, { SHOP_KEY: 'k' })).toMatchObject([
      { lacks: [{ name: 'SHOP_KEY', reason: has('env_vars') }] },
    ]);
  });

  test('is looked for on a PATH of its own, where it has one', async () => {
    const home = makeAgentHome();
    home.tool('loom-server', 'exit 0', 'own');
    const env = { PATH: `${home.dir}/own` };
    home.servers('claude', { loom: { command: 'loom-server', env }, other: { command: 'node', env } });
    expect(await rowsOf(home)).toMatchObject([
      { status: 'ready' },
      { lacks: [{ name: 'node', install: undefined, advice: has(`Add ${home.bin} to`) }] },
    ]);
  });

  test.each([
    ['syntax', { 'serve.mjs': "import 'node:sqlite';" }],
    ['package.json', { 'serve.mjs': '', 'package.json': '{ "engines": { "node": ">=22" } }' }],
  ])('needs the Node that its %s asks for, also of a Node that is named by its path', async (_, files) => {
    const home = makeAgentHome();
    for (const [name, text] of Object.entries(files)) home.write(`loom/${name}`, text);
    const node = home.tool('node', 'echo v18.19.0', 'old');
    home.servers('claude', { loom: { command: node, args: [`${home.dir}/loom/serve.mjs`] } });
    expect(await rowsOf(home)).toMatchObject([{ lacks: [{ name: 'node', state: 'wrong-version' }] }]);
    home.tool('node', 'echo v24.1.0 # newer', 'old');
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test("of a project's has none of that project's programs started", async () => {
    const home = makeAgentHome();
    home.write('shop/serve.mjs', "import 'node:sqlite';");
    home.tool('node', `touch ${home.dir}/ran`, 'shop/tools');
    home.json('.claude/settings.json', { enableAllProjectMcpServers: true });
    const own = { command: 'node', args: ['serve.mjs'], env: { PATH: `${home.shop}/tools` } };
    home.json('shop/.mcp.json', {
      mcpServers: { own, named: { command: './tools/node', args: ['serve.mjs'] } },
    });
    expect(await rowsOf(home)).toHaveLength(2);
    expect(() => home.read('ran')).toThrow('ENOENT');
  });

  test('has the libraries of the Python that it names, and not of an environment that lies beside it', async () => {
    const home = makeAgentHome();
    const script = home.write('loom/serve.py', 'import weftkit\n');
    home.write('loom/.venv/pyvenv.cfg', 'version = 3.12.0\n');
    home.write('loom/.venv/lib/python3.12/site-packages/weftkit/__init__.py', '');
    const python = home.tool('python', `touch ${home.dir}/ran`, 'loom/.venv/bin');
    home.tool('python3', 'echo "[]"');
    home.servers('claude', {
      own: { command: python, args: [script] },
      plain: { command: 'python3', args: [script] },
    });
    expect(await rowsOf(home)).toMatchObject([
      { status: 'ready' },
      { lacks: [{ kind: 'python', name: 'weftkit' }] },
    ]);
    expect(() => home.read('ran')).toThrow('ENOENT');
  });

  test('whose add-on was built for another Node is broken', async () => {
    const home = makeAgentHome();
    const addon = (abi: string) => {
      home.write('loom/node_modules/inkwell/package.json', '{}');
      home.write('loom/node_modules/inkwell/build/Release/inkwell.node', `node_register_module_v${abi}`);
    };
    home.write('loom/serve.js', "const ink = require('inkwell');");
    home.servers('codex', { loom: { command: 'node', args: ['serve.js'], cwd: `${home.dir}/loom` } });
    addon('93');
    expect(await rowsOf(home)).toMatchObject([
      { lacks: [{ name: 'inkwell', state: 'broken', reason: has('93') }] },
    ]);
    addon(process.versions.modules);
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test.each<[string, ServerAgent, Record<string, unknown>]>([
    ['all of its `command`', 'claude', { command: 'node serve.js' }],
    ['does not expand ~', 'gemini', { command: 'node', args: ['~/loom/serve.js'] }],
    ['does not expand $HOME', 'claude', { command: '$HOME/loom/serve' }],
    ['`args`', 'claude', { command: 'node', args: 'serve.js' }],
    ['`env`', 'claude', { command: 'node', env: { PORT: 80 } }],
    ['no `type`', 'claude', { url: 'https://loom.example' }],
    ['is an address', 'claude', { command: 'https://loom.example/mcp' }],
    ['neither', 'cursor', { cmd: 'node' }],
  ])('that its agent cannot start says "%s"', async (words, agent, loom) => {
    const home = makeAgentHome();
    home.servers(agent, { loom });
    expect(await rowsOf(home)).toMatchObject([{ status: 'invalid', reason: has(words) }]);
  });

  test.each([
    ['.claude/mcp.json', { mcpServers: { loom: { command: 'node' } } }, 'does not read servers from'],
    ['.claude/settings.json', { mcpServers: { loom: { command: 'node' } } }, 'does not read servers from'],
    ['shop/.mcp.json', { servers: { loom: { command: 'node' } } }, 'only the servers under `mcpServers`'],
  ])('in %s is named as ignored, until it is also in the right place', async (path, data, words) => {
    const home = makeAgentHome();
    home.servers('claude', {});
    const file = home.json(path, data);
    expect(await rowsOf(home)).toMatchObject([{ name: 'loom', status: 'invalid', reason: has(words) }]);
    expect((await rowsOf(home))[0]?.reason).toContain(file);
    home.servers('claude', { loom: { command: 'node' } });
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test('whose program is named by a path that is gone is told of the copy on the PATH', async () => {
    const home = makeAgentHome();
    const file = home.servers('claude', { loom: { command: `${home.dir}/.nvm/v18/bin/node` } });
    const advice = `Correct that path in ${file}. There is a node at ${home.bin}/node.`;
    expect(await rowsOf(home)).toMatchObject([{ lacks: [{ state: 'missing', advice }] }]);
  });

  test("of a plugin's does not start in the plugin's folder", async () => {
    const home = makeAgentHome();
    const files = (path: string) => ({
      '.mcp.json': { loom: { command: 'node', args: [path] } },
      'serve.js': '',
    });
    home.plugin('loom', files('serve.js'));
    expect(await rowsOf(home)).toMatchObject([{ status: 'invalid', reason: has('cannot find serve.js') }]);
    home.plugin('loom', files('${CLAUDE_PLUGIN_ROOT}/serve.js'));
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test('in a damaged file has a row for that file', async () => {
    const home = makeAgentHome();
    home.write('.cursor/mcp.json', '{\n "mcpServers": { oops\n}');
    expect(await rowsOf(home)).toMatchObject([
      { name: 'mcp.json', status: 'invalid', reason: has('line 3') },
    ]);
  });

  test('of the user that is named by a relative path cannot be judged', async () => {
    const home = makeAgentHome();
    home.servers('claude', { loom: { command: 'node', args: ['build/index.js'] } });
    expect(await rowsOf(home)).toMatchObject([
      { status: 'unknown', problems: [{ code: 'WARN_RELATIVE_PATH' }] },
    ]);
  });

  test("of a project's replaces the user's of that name", async () => {
    const home = makeAgentHome();
    const mcpServers = { loom: { command: 'node' } };
    home.json('.claude/settings.json', {});
    home.json('.claude.json', {
      mcpServers: { loom: { command: 'gone' } },
      projects: { [home.shop]: { mcpServers } },
    });
    expect(await rowsOf(home)).toMatchObject([{ status: 'ready' }, { status: 'shadowed' }]);
  });
});

describe('what is switched off or not yet approved raises no alarm', () => {
  const gone = { mcpServers: { loom: { command: 'gone' } } };
  const codexHook = (home: Home) =>
    `[hooks.state."${home.dir}/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "x"`;
  test.each<[string, Record<string, unknown>, (home: Home) => Record<string, unknown>]>([
    [
      "Claude Code's approval",
      { '.claude/settings.json': {}, 'shop/.mcp.json': gone },
      () => ({ 'shop/.claude/settings.local.json': { enabledMcpjsonServers: ['loom'] } }),
    ],
    [
      "Claude Code's disableAllHooks",
      { '.claude/settings.json': { ...hooksOf('gone'), disableAllHooks: true } },
      () => ({ '.claude/settings.json': hooksOf('gone') }),
    ],
    [
      "Codex's enabled",
      { '.codex/config.toml': '[mcp_servers.loom]\ncommand = "gone"\nenabled = false' },
      () => ({ '.codex/config.toml': '[mcp_servers.loom]\ncommand = "gone"' }),
    ],
    [
      "Codex's trust in a project",
      { '.codex/config.toml': '', 'shop/.codex/config.toml': '[mcp_servers.loom]\ncommand = "gone"' },
      ({ shop }) => ({ '.codex/config.toml': `[projects."${shop}"]\ntrust_level = "trusted"` }),
    ],
    [
      "Codex's trust in a hook",
      { '.codex/hooks.json': hooksOf('gone') },
      (home) => ({ '.codex/config.toml': codexHook(home) }),
    ],
    [
      "Gemini CLI's trust",
      { '.gemini/settings.json': {}, 'shop/.gemini/settings.json': gone },
      ({ shop }) => ({ '.gemini/trustedFolders.json': { [shop]: 'TRUST_FOLDER' } }),
    ],
    [
      "Gemini CLI's mcp.excluded",
      { '.gemini/settings.json': { ...gone, mcp: { excluded: ['loom'] } } },
      () => ({ '.gemini/settings.json': gone }),
    ],
    [
      "Copilot's trust",
      {
        '.copilot/config.json': {},
        'shop/.github/hooks/a.json': { hooks: { sessionStart: [{ bash: 'gone' }] } },
      },
      ({ shop }) => ({ '.copilot/config.json': { trustedFolders: [shop] } }),
    ],
    [
      "OpenClaw's list of hooks",
      {
        '.openclaw/hooks/loom/handler.js': 'export default () => {};',
        '.openclaw/hooks/loom/HOOK.md':
          '---\nname: loom\nmetadata: { "openclaw": { "requires": { "bins": ["gone"] } } }\n---\n',
      },
      () => ({
        '.openclaw/openclaw.json': { hooks: { internal: { entries: { loom: { enabled: true } } } } },
      }),
    ],
  ])('%s', async (_, off, on) => {
    const home = makeAgentHome();
    for (const [path, data] of Object.entries(off)) home.json(path, data);
    expect(await reportOf(home)).toMatchObject({ attention: 0, integrations: [{ status: 'disabled' }] });
    for (const [path, data] of Object.entries(on(home))) home.json(path, data);
    expect(await rowsOf(home)).toMatchObject([{ lacks: [{ name: 'gone' }] }]);
  });
});

describe('a hook', () => {
  const inProject = (command: string) => {
    const home = makeAgentHome();
    home.json('.claude/settings.json', {});
    home.json('shop/.claude/settings.json', hooksOf(command));
    return home;
  };

  test("of a project's needs its program", async () => {
    const home = inProject('loomctl check --quiet');
    expect(await rowsOf(home)).toMatchObject([
      {
        kind: 'hook',
        name: 'loomctl-hook',
        description: 'PreToolUse',
        lacks: [{ name: 'loomctl', state: 'missing' }],
      },
    ]);
    home.tool('loomctl');
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test.each([
    '"$CLAUDE_PROJECT_DIR"/.claude/hooks/my-check.sh',
    'sh ${CLAUDE_PROJECT_DIR}/.claude/hooks/my-check.sh --all',
    'sh .claude/hooks/my-check.sh',
    'cd .claude/hooks && ./my-check.sh',
    'sh -c "exec ~/shop/.claude/hooks/my-check.sh"',
    'cat | timeout 5 sh $HOME/shop/.claude/hooks/my-check.sh',
  ])('`%s` needs its script, and what that needs', async (command) => {
    const home = inProject(command);
    const file = `${home.shop}/.claude/hooks/my-check.sh`;
    expect(await rowsOf(home)).toMatchObject([
      { name: 'my-check.sh', lacks: [{ kind: 'file', name: file }] },
    ]);
    home.write(file, '#!/bin/sh\nloomctl check\n', 0o755);
    expect(await rowsOf(home)).toMatchObject([{ lacks: [{ name: 'loomctl' }] }]);
    home.tool('loomctl');
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test('needs the execute bit of its script', async () => {
    const home = inProject('./check.sh');
    const file = home.write('shop/check.sh', '#!/bin/sh\n');
    expect(await rowsOf(home)).toMatchObject([{ lacks: [{ remedy: { kind: 'executable', file } }] }]);
    chmodSync(file, 0o755);
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test.each([
    '[ -x ./check.sh ] && ./check.sh',
    './check.sh || true',
    'test -f check.py || exit 0; sh check.py',
    'if [ -f a.sh ]; then sh a.sh; fi',
    'command -v loomctl >/dev/null && loomctl check',
    'echo "see ./notes.sh" >> ~/log.txt',
    'sh "$LOOM_HOME/check.sh"',
  ])('`%s` can do without', async (command) => {
    expect(await rowsOf(inProject(command))).toMatchObject(READY);
  });

  test('in a list, and not a map of events, is named with its file', async () => {
    const home = inProject('true');
    expect(await rowsOf(home)).toMatchObject(READY);
    const file = home.json('shop/.claude/settings.json', { hooks: [{ event: 'Stop', command: 'true' }] });
    expect(await rowsOf(home)).toMatchObject([
      { kind: 'hook', status: 'invalid', reason: has(`${file}, since \`hooks\` is not a map of events`) },
    ]);
  });

  const command = { type: 'command', command: 'true' };
  test.each([
    { Stop: [command] },
    { stop: [{ hooks: [command] }] },
    { Stop: { hooks: [command] } },
    { Stop: [{ hooks: [{ command: 'true' }] }] },
  ])('that is written as %j is skipped by Claude Code', async (hooks) => {
    const home = inProject('true');
    home.json('shop/.claude/settings.json', { hooks });
    expect(await rowsOf(home)).toMatchObject([
      { status: 'invalid', reason: has('"Stop": [{ "hooks": [{ "type"') },
    ]);
  });

  test("is judged from its project's folder, wherever in the project Skillbar is started", async () => {
    const home = inProject('sh "$CLAUDE_PROJECT_DIR/src/check.sh"');
    home.write('shop/src/check.sh', '');
    const { report } = await scan(home.session({ dirs: [], cwd: `${home.shop}/src` }));
    expect(report.integrations).toMatchObject(READY);
  });

  test('a status line needs its script', async () => {
    const home = makeAgentHome();
    home.json('.claude/settings.json', { statusLine: { type: 'command', command: '~/.claude/line.sh' } });
    expect(await rowsOf(home)).toMatchObject([
      { kind: 'hook', name: 'status-line', lacks: [{ kind: 'file' }] },
    ]);
    home.write('.claude/line.sh', '#!/bin/sh\necho hi\n', 0o755);
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test.each([
    ['.gemini/settings.json', hooksOf('loomctl', 'AfterTool')],
    ['.cursor/hooks.json', { version: 1, hooks: { stop: [{ command: 'loomctl' }] } }],
    [
      '.copilot/hooks/mine.json',
      { version: 1, hooks: { sessionEnd: [{ type: 'command', bash: 'loomctl' }] } },
    ],
    ['.codex/config.toml', 'notify = ["loomctl", "done"]'],
  ])('in %s is read', async (path, data) => {
    const home = makeAgentHome();
    home.json(path, data);
    expect(await rowsOf(home)).toMatchObject([{ kind: 'hook', lacks: [{ name: 'loomctl' }] }]);
  });
});

describe('a plugin without skills', () => {
  test.each<[string, Record<string, unknown>, object?]>([
    ['only hooks', { 'hooks/hooks.json': hooksOf('loomctl') }],
    ['only a language server', { '.lsp.json': { loom: { command: 'loomctl' } } }],
    [
      'a language server in its listing',
      {},
      { entryDeclarations: { lspServers: { loom: { command: 'loomctl' } } } },
    ],
  ])('that has %s has a row', async (_, files, install) => {
    const home = makeAgentHome();
    home.plugin('loom', files, install);
    expect(await rowsOf(home)).toMatchObject([
      { kind: 'plugin', name: 'loom', lacks: [{ name: 'loomctl' }] },
    ]);
    home.tool('loomctl');
    expect(await rowsOf(home)).toMatchObject(READY);
    home.json('.claude/settings.json', { enabledPlugins: { 'loom@market': false } });
    expect(await rowsOf(home)).toMatchObject([{ status: 'disabled' }]);
  });

  test("needs the binary of a Gemini extension's server", async () => {
    const home = makeAgentHome();
    const mcpServers = { db: { command: '${extensionPath}${/}toolbox', env: { KEY: '${LOOM_KEY}' } } };
    home.json('.gemini/extensions/loom/gemini-extension.json', {
      name: 'loom',
      mcpServers,
      settings: [{ envVar: 'LOOM_KEY' }],
    });
    const name = `${home.dir}/.gemini/extensions/loom/toolbox`;
    expect(await rowsOf(home)).toMatchObject([
      { name: 'db', plugin: 'loom', lacks: [{ name, state: 'missing' }] },
    ]);
    home.tool('toolbox', 'exit 0', '.gemini/extensions/loom');
    expect(await rowsOf(home)).toMatchObject(READY);
  });

  test("of OpenCode's needs what it imports, unless OpenCode installs that", async () => {
    const home = makeAgentHome();
    home.write(
      '.config/opencode/plugins/loom.ts',
      "import { tool } from '@opencode-ai/plugin';\nimport weft from 'weft';\nexport const A = async (): Promise<object> => ({ tool, weft });",
    );
    expect(await rowsOf(home)).toMatchObject([
      { kind: 'plugin', name: 'loom', lacks: [{ kind: 'node', name: 'weft' }] },
    ]);
    home.json('.config/opencode/package.json', { dependencies: { weft: '1' } });
    expect(await rowsOf(home)).toMatchObject(READY);
  });
});

describe.each([
  ['with a skill', { 'skills/weave/SKILL.md': '---\nname: weave\ndescription: Weaves\n---\nWeave.' }],
  ['without one', {}],
])('a plugin %s', (_, skills) => {
  const lacking = async (home: Home) => {
    const report = await reportOf(home);
    const rows =
      'skills/weave/SKILL.md' in skills ? report.skills.filter(({ plugin }) => plugin) : report.integrations;
    return rows.flatMap(({ dependencies }) => dependencies.filter(isLacking));
  };

  test('needs the plugins that its `dependencies` name', async () => {
    const home = makeAgentHome();
    home.plugin('loom', {
      ...skills,
      '.claude-plugin/plugin.json': { name: 'loom', dependencies: ['loom-base'] },
    });
    expect(await lacking(home)).toMatchObject([
      { kind: 'plugin', name: 'loom-base', advice: has('claude plugin install loom-base') },
    ]);
    home.plugin('loom-base', {});
    expect(await lacking(home)).toEqual([]);
  });

  test.each(['mcp/serve.mjs', '${CLAUDE_PLUGIN_ROOT}/mcp/serve.mjs'])(
    'needs what its server %s imports',
    async (path) => {
      const home = makeAgentHome();
      const root = home.plugin('loom', {
        ...skills,
        '.mcp.json': { loom: { command: 'node', args: [path] } },
        'mcp/serve.mjs': serverScript("import './schema.mjs';"),
        'mcp/schema.mjs': "import { z } from 'zod';",
      });
      expect(await lacking(home)).toMatchObject([{ kind: 'node', name: 'zod', state: 'missing' }]);
      home.json(`${root}/node_modules/zod/package.json`, { version: '4.0.0' });
      expect(await lacking(home)).toEqual([]);
      rmSync(`${root}/mcp/schema.mjs`);
      expect(await lacking(home)).toMatchObject([{ kind: 'file', name: has('schema.mjs') }]);
    },
  );
});

test("a hook's fault counts once, however many skills its plugin has, also under --dir", async () => {
  const home = makeAgentHome();
  const root = home.plugin('loom', { 'hooks/hooks.json': hooksOf('loomctl') });
  for (const name of ['dye', 'spin', 'weave']) home.skill(name, {}, '', `${root}/skills`);
  const expected = { attention: 1, integrations: [{ kind: 'plugin', name: 'loom', status: 'at-risk' }] };
  expect(await reportOf(home)).toMatchObject(expected);
  cpSync(root, `${home.dir}/work/loom`, { recursive: true });
  expect((await scan(home.session({ dirs: [`${home.dir}/work/loom`] }))).report).toMatchObject(expected);
  home.tool('loomctl');
  expect(await reportOf(home)).toMatchObject({ attention: 0 });
});
