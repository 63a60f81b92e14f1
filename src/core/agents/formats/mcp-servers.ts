import type { Problem } from '../../messages/errors.ts';
import { openSettings, readToml } from './settings-file.ts';
import { entriesAt, valueAt } from '../../files/data.ts';
import { fileIdentity } from '../../files/file-identity.ts';
import type { Caches } from '../../store/cache.ts';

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

export function serversAt(keys: string[], ...files: (string | undefined)[]): McpSource[] {
  return files.flatMap((file) => (file === undefined ? [] : { file, keys }));
}

export function switchesAt(keys: string[], ...files: string[]): McpSource[] {
  return files.map((file) => ({ file, keys, switchesOff: true }));
}

/** The problem, for a damaged file. Cached by the file's identity, since ~/.claude.json grows to megabytes. */
export async function readMcpServers(
  { file, keys }: McpSource,
  caches: Caches,
): Promise<McpServer[] | Problem> {
  const identity = fileIdentity(file);
  if (identity === 'absent') return [];
  const cache = caches.open<McpServer[] | Problem>('mcp-servers');
  const key = [file, ...keys].join('\0');
  const stored = cache.get(key, identity);
  if (stored) return stored;

  const settings = openSettings(MAX_BYTES);
  const data = file.endsWith('.toml') ? await readToml(settings, file) : settings(file);
  const servers = settings.problems[0] ?? serversIn(valueAt(data, ...keys));
  cache.set(key, identity, servers);
  return servers;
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
