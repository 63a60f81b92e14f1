import { join } from 'node:path';
import { makeHome } from './home.ts';

/** An MCP server on stdio with two tools. `before` runs first. */
export function serverScript(before = '') {
  return `${before}
const answers = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'loom', version: '1' } }),
  ping: () => ({}),
  'tools/list': () => ({ tools: ['weave', 'dye'].map((name) => ({ name, inputSchema: { type: 'object' } })) }),
};
let rest = '';
process.stdin.on('data', (chunk) => {
  const lines = (rest + chunk).split('\\n');
  rest = lines.pop();
  for (const { id, method, params } of lines.map((line) => JSON.parse(line))) {
    const reply = answers[method] ? { result: answers[method](params) } : { error: { code: -32601, message: 'no' } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
  }
});
`;
}

export const hooksOf = (command: string, event = 'PreToolUse') => ({
  hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] },
});

const toml = (name: string, { env = {}, ...rest }: { env?: object }) =>
  [[name, rest] as const, [`${name}.env`, env] as const]
    .map(([table, values]) => [
      `[mcp_servers.${table}]`,
      ...Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
    ])
    .flat()
    .join('\n');

/** Each agent's own file of servers, and how it writes them. */
export const SERVER_FILES = {
  claude: ['.claude.json', (servers) => JSON.stringify({ mcpServers: servers })],
  codex: [
    '.codex/config.toml',
    (servers) =>
      Object.entries(servers)
        .map(([name, server]) => toml(name, server))
        .join('\n'),
  ],
  gemini: ['.gemini/settings.json', (servers) => JSON.stringify({ mcpServers: servers })],
  openclaw: ['.openclaw/openclaw.json', (servers) => JSON.stringify({ mcp: { servers } })],
  copilot: ['.copilot/mcp-config.json', (servers) => JSON.stringify({ mcpServers: servers })],
  cursor: ['.cursor/mcp.json', (servers) => JSON.stringify({ mcpServers: servers })],
  'claude-desktop': [
    `${process.platform === 'darwin' ? 'Library/Application Support' : '.config'}/Claude/claude_desktop_config.json`,
    (servers) => JSON.stringify({ mcpServers: servers }),
  ],
  opencode: [
    '.config/opencode/opencode.json',
    (servers) =>
      JSON.stringify({
        mcp: Object.fromEntries(
          Object.entries(servers).map(([name, { command, args = [], env, ...rest }]) => [
            name,
            { type: 'local', command: [command, args].flat(), environment: env, ...rest },
          ]),
        ),
      }),
  ],
} satisfies Record<string, [string, (servers: Record<string, Record<string, unknown>>) => string]>;

export type ServerAgent = keyof typeof SERVER_FILES;

/** A home with Node, a repository `shop`, and ways to set up servers and plugins. */
export function makeAgentHome() {
  const home = makeHome();
  home.linkNode();
  const shop = join(home.write('shop/.git/HEAD', ''), '../..');
  const json = (path: string, data: unknown) =>
    home.write(path, typeof data === 'string' ? data : JSON.stringify(data, null, 1));
  const plugins: Record<string, object[]> = {};
  return {
    ...home,
    shop,
    json,
    servers(agent: ServerAgent, servers: Record<string, Record<string, unknown>>) {
      const [path, textOf] = SERVER_FILES[agent];
      if (agent === 'claude') home.write('.claude/.keep', '');
      return home.write(path, textOf(servers));
    },
    /** Installs and enables a plugin of Claude Code's, and returns its folder. */
    plugin(name: string, files: Record<string, unknown>, install = {}) {
      const installPath = join(home.dir, '.claude/plugins/cache/market', name, '1.0.0');
      plugins[`${name}@market`] = [{ scope: 'user', installPath, ...install }];
      json('.claude/plugins/installed_plugins.json', { version: 2, plugins });
      const enabledPlugins = Object.fromEntries(Object.keys(plugins).map((id) => [id, true]));
      json('.claude/settings.json', { enabledPlugins });
      for (const [path, data] of Object.entries({ '.claude-plugin/plugin.json': { name }, ...files }))
        json(join(installPath, path), data);
      return installPath;
    },
  };
}
