import { basename, join, resolve } from 'node:path';
import { entriesAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { existsSync } from '../../files/witness.ts';
import { msg, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import { pathsIn } from '../formats/settings-file.ts';
import type { Entry } from '../model/entry.ts';
import { pathNamedBy, type Place, type Root } from '../model/view.ts';
import { CLAUDE_LAYOUT, pluginEntries } from '../model/plugin-entries.ts';
import type { OpenClawConfig } from './openclaw-config.ts';
import { addedPlugins, whyPluginOff } from './openclaw-package.ts';

const LAYOUT = {
  manifests: CLAUDE_LAYOUT.manifests,
  parts: { mcpServers: '.mcp.json', lspServers: '.lsp.json' },
};
const PROVIDED = ['openclaw'];
const HANDLERS = ['handler.ts', 'handler.js', 'index.ts', 'index.js'];

export function openClawEntries(
  place: Place,
  config: OpenClawConfig,
  workspace: string,
  roots: Root[],
): Entry[] {
  const { host, read, settings } = place;
  const xdg = pathNamedBy('XDG_CONFIG_HOME', host);
  const mcporter = [
    join(host.home, '.mcporter'),
    ...(xdg ? [join(xdg, 'mcporter')] : []),
    join(workspace, 'config'),
  ]
    .flatMap((folder) => ['mcporter.json', 'mcporter.jsonc'].map((name) => join(folder, name)))
    .map((file) => ({ file, data: settings(file), indirect: true }));
  return [
    ...read.servers({ file: config.file, data: config.data }, ['mcp', 'servers']),
    ...mcporter.flatMap((source) => read.servers(source, ['mcpServers'])),
    ...hooksOf(place, config, workspace),
    ...pluginEntries(roots, LAYOUT, read, settings),
    ...addedPlugins(place, config).flatMap((dir) => ownPlugin(place, config, dir)),
  ];
}

/** One in its own format is a module. If it has skills, they are checked by themselves. */
function ownPlugin({ settings }: Place, config: OpenClawConfig, dir: string): Entry[] {
  const id = textAt(settings(join(dir, 'openclaw.plugin.json')), 'id');
  if (!id) return [];
  const manifest = settings(join(dir, 'package.json'));
  const [main] = [
    ...textsAt(manifest, 'openclaw', 'runtimeExtensions'),
    ...textsAt(manifest, 'openclaw', 'extensions'),
    ...HANDLERS.slice(2),
  ]
    .map((name) => resolve(dir, name))
    .filter((file) => existsSync(file));
  const off = whyPluginOff(config, id, true);
  return main
    ? [{ type: 'module', kind: 'plugin', name: oneLine(id, 100), file: main, provided: PROVIDED, off }]
    : [];
}

function hooksOf({ home }: Place, { file, data }: OpenClawConfig, workspace: string): Entry[] {
  const internal = valueAt(data, 'hooks', 'internal');
  const named = entriesAt(internal, 'entries').filter(([, entry]) => valueAt(entry, 'enabled') !== false);
  const whyOff = (name: string, needsEntry: boolean): Text | undefined => {
    if (valueAt(internal, 'enabled') === false)
      return msg('agents.offByFalse', { setting: 'hooks.internal.enabled', file });
    // Once any hook is named, only the named ones are loaded.
    const takesAll =
      !needsEntry &&
      valueAt(internal, 'entries', name) === undefined &&
      ((named.length === 0 && valueAt(internal, 'enabled') === true) ||
        textsAt(internal, 'load', 'extraDirs').length > 0);
    return takesAll || named.some(([key]) => key === name)
      ? undefined
      : msg('agents.offByOmission', { setting: 'hooks.internal.entries', file });
  };
  return [home, workspace].flatMap((base) =>
    pathsIn(join(base, 'hooks')).flatMap((dir): Entry[] => {
      const [name, manifest] = [basename(dir), join(dir, 'HOOK.md')];
      const handler = HANDLERS.map((each) => join(dir, each)).find((each) => existsSync(each));
      if (!handler || !existsSync(manifest)) return [];
      const off = whyOff(name, base === workspace);
      return [{ type: 'module', kind: 'hook', name, file: handler, manifest, provided: PROVIDED, off }];
    }),
  );
}
