import { dirname, join } from 'node:path';
import JSON5 from 'json5';
import { attempt, entriesOf, statOf } from '../files/disk.ts';
import type { Host, Os } from '../host/host.ts';
import { readText } from '../files/read-text.ts';
import type { Caches } from '../store/cache.ts';
import { fileIdentity } from '../files/file-identity.ts';
import type { AgentId } from './agent.ts';
import { agentHome, claudeManagedFolder, userPath } from './locations.ts';
import { entriesAt, valueAt } from './formats/settings-file.ts';

/** Arguments, headers and variables hold keys, so none of them is kept. */
export interface McpServer {
  name: string;
  enabled: boolean;
  /** The program that a local server starts, when that is a plain name or path. */
  command?: string;
}

export interface McpSource {
  file: string;
  /** Where in the file the map of servers stands. */
  keys: string[];
  /** It defines no server, and only switches off those of the agent's other files. */
  switchesOff?: boolean;
  /** The one file whose servers it switches off, when not all. */
  onlyIn?: string;
}

const MAX_BYTES = 64 * 1024 * 1024;

// What an administrator sets, from the system's root.
const GEMINI_SYSTEM: Record<Os, string> = {
  linux: 'etc/gemini-cli/settings.json',
  darwin: 'Library/Application Support/GeminiCli/settings.json',
  win32: 'ProgramData/gemini-cli/settings.json',
};

/** The files in which an agent finds its MCP servers, for a session in `project`. */
export function mcpSources(agent: AgentId, host: Host, project: string | undefined): McpSource[] {
  const home = agentHome(agent, host);
  const inProject = (...files: string[]): string[] =>
    project ? files.map((file) => join(project, file)) : [];
  const under = (keys: string[], ...files: string[]): McpSource[] => files.map((file) => ({ file, keys }));
  const off = (keys: string[], ...files: string[]): McpSource[] =>
    files.map((file) => ({ file, keys, switchesOff: true }));
  const named = (variable: string): string[] =>
    host.env[variable] ? [userPath(host.env[variable], host)] : [];
  const usual = ['mcpServers'];
  switch (agent) {
    case 'claude': {
      const managed = join(claudeManagedFolder(host), 'managed-mcp.json');
      if (statOf(managed)) return under(usual, managed);
      const settings = [
        join(home, 'settings.json'),
        ...inProject('.claude/settings.json', '.claude/settings.local.json'),
      ];
      const state = join(host.env.CLAUDE_CONFIG_DIR ? home : host.home, '.claude.json');
      return [
        ...under(usual, state, ...inProject('.mcp.json')),
        ...(project ? under(['projects', project, 'mcpServers'], state) : []),
        ...(project ? off(['projects', project, 'disabledMcpServers'], state) : []),
        ...inProject('.mcp.json').flatMap((onlyIn) =>
          off(['disabledMcpjsonServers'], ...settings).map((source) => ({ ...source, onlyIn })),
        ),
      ];
    }
    case 'codex':
      return under(['mcp_servers'], join(home, 'config.toml'), ...inProject('.codex/config.toml'));
    case 'gemini': {
      const extensions = entriesOf(join(home, 'extensions')).map((name) =>
        join(home, 'extensions', name, 'gemini-extension.json'),
      );
      const [system = join(host.root, GEMINI_SYSTEM[host.os])] = named('GEMINI_CLI_SYSTEM_SETTINGS_PATH');
      const settings = [join(home, 'settings.json'), ...inProject('.gemini/settings.json'), system];
      return [
        ...under(usual, ...settings, ...extensions),
        ...off(['mcp', 'excluded'], ...settings),
        ...off([], join(home, 'mcp-server-enablement.json')),
      ];
    }
    case 'cursor':
      return under(usual, join(home, 'mcp.json'), ...inProject('.cursor/mcp.json'));
    case 'opencode': {
      const folders = [home, ...inProject('.', '.opencode'), ...named('OPENCODE_CONFIG_DIR')];
      const files = folders.flatMap((folder) => withComments(join(folder, 'opencode.json')));
      return under(['mcp'], join(home, 'config.json'), ...named('OPENCODE_CONFIG'), ...files);
    }
    case 'copilot':
      return [
        ...under(usual, join(home, 'mcp-config.json'), ...inProject('.mcp.json', '.github/mcp.json')),
        ...under([], ...inProject('.mcp.json')),
        // Copilot in VS Code. Its CLI no longer reads this one.
        ...under(['servers'], ...inProject('.vscode/mcp.json')),
      ];
    case 'openclaw': {
      const [config = join(home, 'openclaw.json')] = named('OPENCLAW_CONFIG_PATH');
      const mcporter = [
        join(host.home, '.mcporter'),
        ...named('XDG_CONFIG_HOME').map((base) => join(base, 'mcporter')),
      ];
      return [
        ...under(['mcp', 'servers'], config),
        ...under(usual, ...mcporter.flatMap((folder) => withComments(join(folder, 'mcporter.json')))),
        ...under(usual, ...inProject('config/mcporter.json')),
      ];
    }
  }
}

function withComments(jsonFile: string): string[] {
  return [jsonFile, `${jsonFile}c`];
}

/** A Claude plugin brings its servers along: PLUGIN/.mcp.json, for PLUGIN/skills/NAME. */
export function pluginMcpSources(skillDir: string): McpSource[] {
  const plugin = dirname(dirname(skillDir));
  if (!statOf(join(plugin, '.claude-plugin'))) return [];
  return [
    { file: join(plugin, '.mcp.json'), keys: ['mcpServers'] },
    { file: join(plugin, '.mcp.json'), keys: [] },
    { file: join(plugin, '.claude-plugin/plugin.json'), keys: ['mcpServers'] },
  ];
}

/** Cached by the file's identity, since ~/.claude.json grows to megabytes. */
export async function readMcpServers(
  { file, keys }: McpSource,
  caches: Caches,
): Promise<McpServer[] | 'damaged'> {
  const identity = fileIdentity(file);
  if (identity === 'absent') return [];
  const cache = caches.open<McpServer[] | 'damaged'>('mcp-servers');
  const key = [file, ...keys].join('\0');
  const stored = cache.get(key, identity);
  if (stored) return stored;

  const data = await parse(file);
  const servers = data === undefined ? 'damaged' : serversIn(valueAt(data, ...keys));
  cache.set(key, identity, servers);
  return servers;
}

async function parse(file: string): Promise<unknown> {
  const text = attempt(() => readText(file, MAX_BYTES).text);
  if (text === undefined) return undefined;
  if (!text.trim()) return {};
  const plain = attempt((): unknown => JSON.parse(text));
  if (plain !== undefined) return plain;
  const parser = file.endsWith('.toml') ? await import('smol-toml') : JSON5;
  return attempt((): unknown => parser.parse(text));
}

function serversIn(map: unknown): McpServer[] {
  // Only a list of those that are switched off has bare names.
  if (Array.isArray(map))
    return map.flatMap((name: unknown) => (typeof name === 'string' ? { name, enabled: false } : []));
  return entriesAt(map).map(([name, settings]) => {
    const [enabled, disabled, command] = ['enabled', 'disabled', 'command'].map((key) =>
      valueAt(settings, key),
    );
    const program: unknown = Array.isArray(command) ? command[0] : command;
    const isPlain = typeof program === 'string' && /^(\/[\w./@+-]+|[\w.+-]+)$/.test(program);
    return { name, enabled: enabled !== false && disabled !== true, command: isPlain ? program : undefined };
  });
}
