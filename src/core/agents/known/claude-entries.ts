import { dirname, isAbsolute, join, resolve } from 'node:path';
import { entriesAt, textsAt, valueAt } from '../../files/data.ts';
import { existsSync, readPart } from '../../files/witness.ts';
import { msg } from '../../messages/message.ts';
import { SERVER_KEYS, settingIn, type Source } from '../model/entry-tables.ts';
import { strictJson } from '../formats/settings-file.ts';
import type { Agent } from '../model/definition.ts';
import type { Entry, Origin } from '../model/entry.ts';
import type { Place, Root } from '../model/view.ts';
import { CLAUDE_LAYOUT, pluginEntries } from '../model/plugin-entries.ts';

const NAME = 'Claude Code';
const PROJECT_KEYS = [
  'mcpServers',
  'disabledMcpServers',
  'enabledMcpjsonServers',
  'disabledMcpjsonServers',
  'enableAllProjectMcpServers',
];
const USED_KEYS = [...SERVER_KEYS.map((key) => [key]), ...PROJECT_KEYS.map((key) => ['projects', '*', key])];

/** `files` are its settings, the managed ones first and the user's last. */
export function claudeEntries(place: Place, files: Source[], managed: string, plugins: Root[]): Entry[] {
  const { read, settings } = place;
  const offBy = (setting: string, some = files): Partial<Origin> | undefined => {
    const { file = '', value } = settingIn(some)(setting) ?? {};
    return value === true ? { off: msg('agents.offBySetting', { setting, file }) } : undefined;
  };
  const managedOnly = files.slice(0, 1);
  const hooksOff = offBy('disableAllHooks') ?? offBy('allowManagedHooksOnly', managedOnly);
  const layout = { ...CLAUDE_LAYOUT, whyHookOff: () => hooksOff };
  const fromPlugins = pluginEntries(plugins, layout, read, settings);
  const statusLine = files.find(({ data }) => valueAt(data, 'statusLine') !== undefined);

  const exclusive = join(managed, 'managed-mcp.json');
  const servers = [...ownServers(place, files), ...fromPlugins.filter(({ type }) => type === 'server')];
  const off = msg('integrations.onlyManaged', { file: exclusive });
  return [
    ...read.servers({ file: exclusive, data: settings(exclusive, strictJson) }, ['mcpServers']),
    ...(existsSync(exclusive) ? servers.map((entry) => ({ ...entry, off })) : servers),
    ...files.flatMap((source, at) =>
      read.hooks({ ...source, ...(at === 0 ? offBy('disableAllHooks', managedOnly) : hooksOff) }),
    ),
    ...(statusLine ? read.statusLine({ ...statusLine, ...offBy('disableAllHooks') }) : []),
    ...fromPlugins.filter(({ type }) => type !== 'server'),
  ];
}

/** `claude mcp add` keeps a server under the project that it was run in, unless it is given a scope. */
export const claudeProjects: Agent['projects'] = (place) => {
  const { file, data } = stateOf(place);
  const roots = entriesAt(data, 'projects')
    .filter(([root, its]) => isAbsolute(root) && entriesAt(its, 'mcpServers').length > 0 && existsSync(root))
    .map(([root]) => resolve(root));
  return { file, roots };
};

function stateOf({ host, home, settings }: Pick<Place, 'host' | 'home' | 'settings'>): Source {
  const file = join(host.env.CLAUDE_CONFIG_DIR ? home : host.home, '.claude.json');
  return { file, data: readPart(file, USED_KEYS, () => settings.large(file)) };
}

function ownServers(place: Place, files: Source[]): Entry[] {
  const { host, home, project, read, settings } = place;
  const state = stateOf(place);
  const { file } = state;
  const sourceOf = (path: string, inProject = project?.root): Source => ({
    file: path,
    project: inProject,
    data: settings(path, strictJson),
  });
  // It keeps a repository's choices under the root's path, with forward slashes on any system.
  const here = ['projects', (project?.root ?? host.home).replaceAll('\\', '/')];
  const choices = [
    { file, data: valueAt(state.data, ...here) },
    ...(project ? [] : [sourceOf(join(home, 'settings.local.json'))]),
    ...files,
  ];
  const listing = (key: string, name: string): Partial<Origin> | undefined => {
    const found = choices.find(({ data }) => textsAt(data, key).includes(name));
    return found && { off: msg('agents.offByList', { setting: key, file: found.file }) };
  };
  const whyOff = (name: string): Partial<Origin> | undefined => listing('disabledMcpServers', name);
  const whyUnapproved = (name: string): Partial<Origin> | undefined =>
    listing('enabledMcpjsonServers', name) ||
    choices.some(({ data }) => valueAt(data, 'enableAllProjectMcpServers') === true)
      ? undefined
      : { off: msg('integrations.notApproved', { agent: NAME }), pending: true };

  const shared = [
    ...(project?.dirs ?? []).map((dir) => sourceOf(join(dir, '.mcp.json'))),
    { ...sourceOf(join(host.home, '.mcp.json')), project: undefined },
  ];
  const strays = [
    ...['mcp.json', '.mcp.json'].map((name) => ({ ...sourceOf(join(home, name)), project: undefined })),
    ...(project?.dirs ?? []).flatMap((dir) =>
      ['mcp.json', '.mcp.json'].map((name) => sourceOf(join(dir, '.claude', name))),
    ),
    ...files,
  ];
  return [
    ...(state.data
      ? read.servers({ ...state, project: project?.root }, [...here, 'mcpServers'], whyOff)
      : []),
    ...shared.flatMap((source) =>
      read.servers(
        source,
        ['mcpServers'],
        (name) => whyOff(name) ?? listing('disabledMcpjsonServers', name) ?? whyUnapproved(name),
      ),
    ),
    ...read.servers(state, ['mcpServers'], whyOff),
    ...strays.flatMap((source) =>
      read.strayServers(
        source,
        ['mcpServers'],
        source.project ? join(dirname(dirname(source.file)), '.mcp.json') : file,
      ),
    ),
  ];
}
