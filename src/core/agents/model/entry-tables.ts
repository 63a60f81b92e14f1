import { basename } from 'node:path';
import { entriesAt, isMapping, listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { textOf } from '../../files/disk.ts';
import { msg, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Entry, Origin, ServerEntry } from './entry.ts';
import type { Settings } from '../formats/settings-file.ts';

/** One of an agent's files. `data` is undefined when it is absent or damaged. */
export interface Source extends Origin {
  data: unknown;
}

/** A setting, from the first of an agent's files that has it. */
export type Setting = (...path: string[]) => { file: string; value: unknown } | undefined;

export function settingIn(sources: readonly Source[]): Setting {
  return (...path) =>
    sources
      .map(({ file, data }) => ({ file, value: valueAt(data, ...path) }))
      .find(({ value }) => value !== undefined);
}

export interface Reader {
  /** The servers in the map at these keys. `whyOff` overrules the source for one of them. */
  servers(source: Source, keys: string[], whyOff?: (name: string) => Partial<Origin> | undefined): Entry[];
  /** Servers that the user wrote where the agent does not look. `home` is where they belong. */
  strayServers(source: Source, keys: string[], home: string): Entry[];
  /** The commands in the map of events under `hooks`, in groups or not. */
  hooks(source: Source, whyOff?: (hook: HookPlace) => Partial<Origin> | undefined): Entry[];
  statusLine(source: Source): Entry[];
}

export interface HookPlace {
  event: string;
  group: number;
  index: number;
  settings: unknown;
}

interface ReaderOptions {
  isWindows: boolean;
  /** Each event, named with a capital, lists groups of hooks that have a `type`. The agent skips any other shape. */
  groupsHooks: boolean;
}

export const SERVER_KEYS = ['mcpServers', 'mcp_servers', 'servers', 'mcp'];

/** Reads the tables of servers and hooks, which all agents write in much the same way. */
export function entryReader(
  agent: string,
  settings: Settings,
  { isWindows, groupsHooks }: ReaderOptions,
): Reader {
  const unread = (kind: 'mcp-server' | 'hook', origin: Origin, ignored: Text): Entry[] => [
    { ...origin, type: 'unread', kind, name: basename(origin.file), ignored },
  ];
  const faultIn = (kind: 'mcp-server' | 'hook', source: Source, keys: string[]): Entry[] | undefined => {
    const { file, data } = source;
    const damage = data === undefined ? settings.faults.get(file) : undefined;
    // A damaged file that has no such table is only a warning.
    if (damage) return textOf(file)?.includes(keys.at(-1) ?? '') ? unread(kind, source, damage) : [];
    const table = valueAt(data, ...keys);
    if (table === undefined || table === null || isMapping(table)) return undefined;
    const id = kind === 'hook' ? 'integrations.hooksShape' : 'integrations.serversShape';
    return unread(kind, source, msg(id, { agent, file, key: keys.join('.') }));
  };
  const serversIn = ({ data, ...origin }: Source, keys: string[]): ServerEntry[] =>
    entriesAt(data, ...keys).map(([name, written]) => ({
      ...origin,
      type: 'server',
      name,
      settings: written,
    }));
  const strays = (source: Source, keys: string[], ignored: Text): Entry[] =>
    serversIn({ ...source, ignored }, keys).filter((entry) => isServer(entry.settings));

  return {
    servers(source, keys, whyOff) {
      const { file } = source;
      const key = keys.join('.');
      // Snippets are copied from one agent's manual to another's settings.
      const others = keys.length > 2 || source.plugin || source.indirect ? [] : [...SERVER_KEYS, ''];
      return (
        faultIn('mcp-server', source, keys) ?? [
          ...serversIn(source, keys).map((entry) => ({ ...entry, ...whyOff?.(entry.name) })),
          ...(keys.length > 0 ? others : [])
            .filter((other) => other !== key && (other !== '' || basename(file).endsWith('mcp.json')))
            .flatMap((other) =>
              strays(source, other ? [other] : [], msg('integrations.wrongKey', { agent, file, key })),
            ),
        ]
      );
    },
    strayServers: (source, keys, home) =>
      strays(source, keys, msg('integrations.wrongFile', { agent, file: source.file, home })),
    hooks(source, whyOff) {
      const { data, ...origin } = source;
      return (
        faultIn('hook', source, ['hooks']) ??
        entriesAt(data, 'hooks').flatMap(([event, groups]) =>
          listAt(groups).flatMap((written, group) =>
            listAt(valueAt(written, 'hooks') ?? written).flatMap((hook, index): Entry[] => {
              const command = commandOf(hook, isWindows);
              if (!command) return [];
              const why = whyOff?.({ event, group, index, settings: hook });
              const proper = oneLine(event.charAt(0).toUpperCase() + event.slice(1), 60);
              const isGrouped =
                event === proper &&
                Array.isArray(groups) &&
                Array.isArray(valueAt(written, 'hooks')) &&
                textAt(hook, 'type');
              const ignored =
                groupsHooks && !isGrouped
                  ? msg('integrations.hookShape', { agent, file: origin.file, event: proper })
                  : undefined;
              return [{ ...origin, type: 'hook', event, command, cwd: textAt(hook, 'cwd'), ignored, ...why }];
            }),
          ),
        )
      );
    },
    statusLine({ data, ...origin }) {
      const command = textAt(data, 'statusLine', 'command');
      return command ? [{ ...origin, type: 'hook', name: 'status-line', event: 'statusLine', command }] : [];
    },
  };
}

function isServer(written: unknown): boolean {
  return ['command', 'url', 'httpUrl'].some((key) => valueAt(written, key) !== undefined);
}

// A line for PowerShell or cmd is not read.
function commandOf(hook: unknown, isWindows: boolean): string | string[] | undefined {
  const command = textAt(hook, 'command') ?? (isWindows ? undefined : textAt(hook, 'bash'));
  if (!command || textAt(hook, 'shell') === 'powershell' || /^(?:\$env:|& ['"])/.test(command))
    return undefined;
  if (valueAt(hook, 'args')) return [command, ...textsAt(hook, 'args')];
  return isWindows && command.includes('\\') ? undefined : command;
}
