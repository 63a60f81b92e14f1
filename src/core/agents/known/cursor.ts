import { dirname, join } from 'node:path';
import type { Agent } from '../model/definition.ts';
import type { Os } from '../../host/host.ts';
import type { Source } from '../model/entry-tables.ts';
import type { Entry } from '../model/entry.ts';
import { borrowed, projectRoots, sharedRoot, type Place, type View } from '../model/view.ts';

// Where an administrator keeps its hooks, from the system's root.
const MANAGED: Record<Os, string> = {
  linux: 'etc/cursor',
  darwin: 'Library/Application Support/Cursor',
  win32: 'ProgramData/Cursor',
};

export const cursor: Agent = {
  name: 'Cursor',
  home: (host) => join(host.home, '.cursor'),
  command: 'cursor-agent',
  views: (place) => [cursorView(place)],
  servers: { reference: /\$\{env:(?<name>\w+)\}/g, command: 'line' },
  hook: {
    kind: 'command',
    file: 'hooks.json',
    shape: 'flat',
    entry: (command, _, timeout) => ({ command, timeout }),
    envelope: (text) => ({ additional_context: text }),
  },
};

/** Cursor documents no order among its folders, so no skill counts as hidden. */
function cursorView(place: Place): View {
  const { host, home } = place;
  const others = ['.claude', '.codex'];
  return {
    roots: [
      ...projectRoots(place, '.agents', '.cursor'),
      sharedRoot(host),
      { dir: join(home, 'skills') },
      ...borrowed([
        ...projectRoots(place, ...others),
        ...others.map((folder) => ({ dir: join(host.home, folder, 'skills') })),
      ]),
    ],
    depth: Infinity,
    entries: () => cursorEntries(place),
  };
}

/** What the user has switched off in its window is kept in a database, which is not read. */
function cursorEntries({ host, home, project, read, settings }: Place): Entry[] {
  const sources = (name: string): Source[] =>
    [
      ...(project ? [{ file: join(project.root, '.cursor', name), project: project.root }] : []),
      { file: join(home, name) },
    ].map((source) => ({ ...source, data: settings(source.file) }));
  const managed = join(host.root, MANAGED[host.os], 'hooks.json');
  return [
    ...sources('mcp.json').flatMap((source) => read.servers(source, ['mcpServers'])),
    // A project's hooks start in its root, and the others beside their file.
    ...[{ file: managed, data: settings(managed) }, ...sources('hooks.json')]
      .flatMap((source) => read.hooks(source))
      .map((entry) => ({ ...entry, cwd: entry.project ?? dirname(entry.file) })),
  ];
}
