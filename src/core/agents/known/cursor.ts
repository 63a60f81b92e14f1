import { join } from 'node:path';
import type { Agent } from '../model/definition.ts';
import { serversAt } from '../formats/mcp-servers.ts';
import { borrowed, projectRoots, sharedRoot, type Place, type View } from '../model/view.ts';

export const cursor: Agent = {
  name: 'Cursor',
  home: (host) => join(host.home, '.cursor'),
  command: 'cursor-agent',
  views: (place) => [cursorView(place)],
  projectMarks: ['.agents', '.cursor', '.claude', '.codex'],
  mcp: ({ home, inProject }) =>
    serversAt(['mcpServers'], join(home, 'mcp.json'), ...inProject('.cursor/mcp.json')),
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
  };
}
