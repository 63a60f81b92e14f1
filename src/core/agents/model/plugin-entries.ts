import { join, resolve } from 'node:path';
import { entriesAt, isMapping, listAt, textAt, valueAt } from '../../files/data.ts';
import { statOf } from '../../files/disk.ts';
import type { Need } from '../../skills/need.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Reader, Source } from './entry-tables.ts';
import type { Settings } from '../formats/settings-file.ts';
import type { Entry, Origin } from './entry.ts';
import type { Root } from './view.ts';

type Part = 'hooks' | 'mcpServers' | 'lspServers';

export interface Layout {
  /** The first that exists counts. It may hold each part, or name more files of it. */
  manifests: string[];
  /** The parts that the agent starts, each with the file in which it usually stands. */
  parts: Partial<Record<Part, string | null>>;
  /** It loads a plugin only with those that the manifest's `dependencies` name. */
  hasDependencies?: true;
  whyHookOff?: (root: Root) => Partial<Origin> | undefined;
}

export const CLAUDE_LAYOUT: Layout = {
  manifests: ['.claude-plugin/plugin.json'],
  parts: { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json', lspServers: '.lsp.json' },
  hasDependencies: true,
};

const INSTALLS = /install|setup|bootstrap|venv|PLUGIN_DATA/i;
const ROOT = /^\$\{(?:CLAUDE_)?PLUGIN_ROOT\}/;

/** Each plugin among these folders of skills, and the hooks and servers that it brings. */
export function pluginEntries(roots: Root[], layout: Layout, read: Reader, settings: Settings): Entry[] {
  const distinct = new Map(roots.map((root) => [`${root.plugin?.root} ${root.project}`, root]));
  return [...distinct.values()].flatMap((root): Entry[] => {
    const { plugin, project, off, listing, dataDir, builtIn } = root;
    if (!plugin || builtIn || !statOf(plugin.root)?.isDirectory()) return [];
    const manifests = layout.manifests.map((name) => join(plugin.root, name));
    const file = manifests.find((each) => settings(each) !== undefined) ?? manifests[0] ?? plugin.root;
    const manifest = settings(file);
    const origin: Origin = {
      file,
      plugin,
      project,
      off,
      places: dataDir ? { CLAUDE_PLUGIN_DATA: dataDir } : undefined,
      kept: listAt(manifest, 'settings').flatMap((setting) => textAt(setting, 'envVar') ?? []),
    };

    const sourcesOf = (part: Part): Source[] => {
      if (layout.parts[part] === undefined) return [];
      const written = [layout.parts[part], ...listAt(manifest, part), ...listAt(listing, part)];
      // A server may also come as a bundle or an address.
      const files = written
        .filter((each): each is string => typeof each === 'string' && each.endsWith('.json'))
        .map((name) => resolve(plugin.root, name.replace(ROOT, '.')));
      return [
        ...[...new Set(files)].map((each) => ({ file: each, data: settings(each) })),
        ...written.filter(isMapping).map((data) => ({ file, data })),
      ].map((source) => ({
        ...origin,
        ...source,
        // The table may stand alone, or under its key.
        data: source.data && { [part]: valueAt(source.data, part) ?? source.data },
      }));
    };
    const description = oneLine(textAt(manifest, 'description') ?? textAt(listing, 'description') ?? '', 300);
    const needs = layout.hasDependencies ? dependenciesOf(manifest) : [];
    const entries: Entry[] = [
      { ...origin, type: 'plugin', name: plugin.name, description, needs },
      ...sourcesOf('hooks').flatMap((source) =>
        read.hooks(source, () => (off ? undefined : layout.whyHookOff?.(root))),
      ),
      ...sourcesOf('mcpServers').flatMap((source) =>
        read.servers(source, source.data === undefined ? [] : ['mcpServers']),
      ),
      ...sourcesOf('lspServers').flatMap(({ data, ...source }) =>
        entriesAt(data, 'lspServers').map(([name, written]): Entry => ({
          ...source,
          type: 'language-server',
          name,
          settings: written,
        })),
      ),
    ];
    const installs = entries.some((entry) => entry.type === 'hook' && INSTALLS.test(String(entry.command)));
    return installs ? entries.map((entry) => ({ ...entry, hasOwnLibraries: true })) : entries;
  });
}

function dependenciesOf(manifest: unknown): Need[] {
  return listAt(manifest, 'dependencies').flatMap((each): Need[] => {
    const [name] = (textAt(each) ?? textAt(each, 'name'))?.split('@') ?? [];
    return name ? [{ kind: 'plugin', name: oneLine(name, 100), required: true, origin: 'declared' }] : [];
  });
}
