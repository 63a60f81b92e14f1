import { join } from 'node:path';
import { listAt, textAt, valueAt } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import { sessionStart } from '../model/hook.ts';
import type { Agent } from '../model/definition.ts';
import { serversAt } from '../formats/mcp-servers.ts';
import { realPath } from '../../skills/skill-files.ts';
import { pathNamedBy, userPath, projectRoots, sharedRoot, type Place, type View } from '../model/view.ts';

const MAX_FOLDERS = 2000;

export const codex: Agent = {
  name: 'Codex',
  home: (host) => pathNamedBy('CODEX_HOME', host) ?? join(host.home, '.codex'),
  views: async (place) => [await codexView(place)],
  refuses: ['utf-16', 'not-utf-8', 'bom', 'preamble', 'odd-fence', 'tabs', 'no-front-matter', 'file-name'],
  doubts: ['loose-description', 'loose-yaml', 'repeated-key', 'no-description'],
  mcp: ({ home, inProject }) =>
    serversAt(['mcp_servers'], join(home, 'config.toml'), ...inProject('.codex/config.toml')),
  hook: {
    kind: 'command',
    file: 'hooks.json',
    shape: 'grouped',
    // By default Codex cuts the middle out of a long context, as one in Chinese is. The budget bounds ours.
    entry: (command, _, timeout) => ({ type: 'command', command, timeout, additionalContextLimit: 0 }),
    envelope: sessionStart,
    firstStep: msg('agents.trustHook'),
  },
};

/** Codex lists every skill of a name, so none is hidden. */
async function codexView(place: Place): Promise<View> {
  const { host, home } = place;
  const file = join(home, 'config.toml');
  const rules = listAt(await skillSettings(file, place), 'skills', 'config').map((rule) => {
    const path = textAt(rule, 'path');
    return {
      name: textAt(rule, 'name'),
      path: path && realPath(userPath(path, host, home)),
      off: valueAt(rule, 'enabled') === false,
    };
  });
  return {
    roots: [
      ...projectRoots(place, '.agents', '.codex'),
      sharedRoot(host),
      { dir: join(home, 'skills') },
      { dir: join(host.root, 'etc', 'codex', 'skills') },
    ],
    depth: 6,
    whyOff: ({ name, path, dir }) =>
      rules.findLast((rule) => rule.name === name || rule.path === path || rule.path === dir)?.off
        ? msg('agents.offBySetting', { setting: 'skills.config', file })
        : undefined,
    // The root itself is the first.
    whyCrowdedOut: (seen) =>
      seen + 1 >= MAX_FOLDERS ? msg('agents.limitFolders', { most: MAX_FOLDERS }) : undefined,
  };
}

// Most files say nothing of skills, and then the TOML parser is not loaded.
async function skillSettings(file: string, { settings }: Place): Promise<unknown> {
  if (!/^\s*\[*\s*skills\b/m.test(textAt(settings(file, String)) ?? '')) return undefined;
  return settings(file, (await import('smol-toml')).parse);
}
