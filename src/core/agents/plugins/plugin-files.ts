import { isAbsolute, join, resolve } from 'node:path';
import { entriesAt, isMapping, listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { attempt, textOf } from '../../files/disk.ts';
import { lineAt } from '../../skills/code-blocks.ts';
import { hookCommands } from '../../skills/hooks.ts';
import { shellWords } from '../../text/shell-words.ts';

/** What one of a plugin's JSON files has its agent start. */
export interface PluginFile {
  path: string;
  damaged: boolean;
  /** It seems to install libraries, or to keep them where only it looks. */
  hasOwnLibraries: boolean;
  /** Shell commands, with `{baseDir}` for the plugin's folder. */
  commands: { text: string; line: number }[];
  /** What a server needs besides: its variables, and a program that is named by its full path. */
  named: { kind: 'env' | 'command'; name: string; line: number; text: string }[];
}

type Part = 'hooks' | 'mcpServers' | 'lspServers';

interface Layout {
  /** The first that exists counts. It may hold each part, or name more files of it. */
  manifests: string[];
  usual: Partial<Record<Part, string>>;
}

const CLAUDE: Layout = {
  manifests: ['.claude-plugin/plugin.json'],
  usual: { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json', lspServers: '.lsp.json' },
};
// Other agents' plugins have Claude Code's layout.
const LAYOUTS: Partial<Record<string, Layout>> = {
  codex: {
    manifests: ['.codex-plugin/plugin.json', ...CLAUDE.manifests],
    usual: { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json' },
  },
  gemini: { manifests: ['gemini-extension.json'], usual: { hooks: 'hooks/hooks.json' } },
  openclaw: { manifests: CLAUDE.manifests, usual: { mcpServers: '.mcp.json', lspServers: '.lsp.json' } },
};

const ROOT = /\$\{(?:(?:CLAUDE_)?PLUGIN_ROOT|extensionPath)(?::-[^{}]*)?\}|\$(?:CLAUDE_)?PLUGIN_ROOT\b/g;
// Without a default, as in `${PORT:-80}`.
const VARIABLE = /\$\{([A-Z_][A-Z\d_]*)\}/g;
const OWN_LIBRARIES = /install|setup|bootstrap|venv|PYTHONPATH|PLUGIN_DATA/i;
const SET_BY_AGENT = /^(?:CLAUDE_)?(?:PLUGIN_\w+|PROJECT_DIR)$|^(?:HOME|PWD|PATH)$/;

/** The hooks, MCP servers and language servers of the plugin at `root`, as that agent reads them. */
export function pluginFiles(root: string, agent = ''): PluginFile[] {
  const { manifests, usual } = LAYOUTS[agent] ?? CLAUDE;
  const files = new Map<string, PluginFile>();
  const open = (name: string): Opened | undefined => {
    const path = resolve(root, name);
    const text = files.has(path) ? undefined : textOf(path);
    if (!text?.trim()) return undefined;
    const data = attempt((): unknown => JSON.parse(text));
    const file = {
      path,
      damaged: data === undefined,
      hasOwnLibraries: OWN_LIBRARIES.test(text),
      commands: [],
      named: [],
    };
    files.set(path, file);
    return { file, text, data };
  };

  const manifest = manifests.reduce<Opened | undefined>(
    (found, name) => found ?? open(join(root, name)),
    undefined,
  );
  // Gemini CLI asks for these when it installs the extension, and keeps them itself.
  const asked = listAt(manifest?.data, 'settings').flatMap((setting) => textAt(setting, 'envVar') ?? []);
  for (const part of ['hooks', 'mcpServers', 'lspServers'] as const) {
    for (const entry of [usual[part], ...listAt(manifest?.data, part)]) {
      // A server may also come as a bundle or an address.
      const holder = isMapping(entry)
        ? manifest
        : typeof entry === 'string' && entry.endsWith('.json') && open(entry.replace(ROOT, '.'));
      if (!holder) continue;
      const data = holder === manifest ? entry : holder.data;
      const table = valueAt(data, part) ?? data;
      if (part === 'hooks') addHooks(table, holder);
      else addServers(table, holder, asked);
    }
  }
  return [...files.values()].filter(
    ({ damaged, commands, named }) => damaged || commands.length + named.length > 0,
  );
}

interface Opened {
  file: PluginFile;
  text: string;
  data: unknown;
}

function addHooks(events: unknown, holder: Opened): void {
  for (const { text, path } of hookCommands(events))
    addCommand(text, textAt(events, ...path.map(String)) ?? '', holder);
}

function addServers(servers: unknown, holder: Opened, asked: string[]): void {
  for (const [server, entry] of entriesAt(servers)) {
    if (valueAt(entry, 'disabled') === true || valueAt(entry, 'enabled') === false) continue;
    const add = (kind: 'env' | 'command', name: string, written: string): number =>
      holder.file.named.push({ kind, name, line: lineOf(written, holder), text: `${server}: ${written}` });

    const command = textAt(entry, 'command');
    if (command && isAbsolute(command)) add('command', command, command);
    else if (command) addCommand(shellWords([command, ...textsAt(entry, 'args')]), command, holder);

    const values = JSON.stringify(
      ['command', 'args', 'env', 'url', 'headers'].map((key) => valueAt(entry, key)),
    );
    for (const [written, name = ''] of values.matchAll(VARIABLE))
      if (!SET_BY_AGENT.test(name) && !asked.includes(name)) add('env', name, written);
    const token = textAt(entry, 'bearer_token_env_var');
    if (token) add('env', token, token);
  }
}

function addCommand(text: string, written: string, holder: Opened): void {
  const line = lineOf(JSON.stringify(written), holder);
  holder.file.commands.push({ text: text.replace(ROOT, '{baseDir}').replaceAll('${/}', '/'), line });
}

function lineOf(piece: string, { text }: Opened): number {
  return lineAt(text, text.indexOf(piece));
}
