import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import type { Os } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { sessionStart } from '../model/hook.ts';
import { USUAL_DOUBTS, type Agent } from '../model/definition.ts';
import { serversAt, switchesAt } from '../formats/mcp-servers.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Sighting } from '../../skills/walk-folder.ts';
import {
  pathNamedBy,
  userPath,
  projectFiles,
  projectRoots,
  type Place,
  type Root,
  type View,
} from '../model/view.ts';

// Where an administrator keeps its settings, from the system's root.
const MANAGED: Record<Os, string> = {
  linux: 'etc/claude-code',
  darwin: 'Library/Application Support/ClaudeCode',
  win32: 'Program Files/ClaudeCode',
};

export const claude: Agent = {
  name: 'Claude Code',
  home: (host) => pathNamedBy('CLAUDE_CONFIG_DIR', host) ?? join(host.home, '.claude'),
  views: (place) => [claudeView(place)],
  refuses: [],
  doubts: USUAL_DOUBTS,
  variableFile: 'settings.json',
  mcp({ host, home, project, inProject }) {
    const managed = join(host.root, MANAGED[host.os], 'managed-mcp.json');
    if (existsSync(managed)) return serversAt(['mcpServers'], managed);
    const state = join(host.env.CLAUDE_CONFIG_DIR ? home : host.home, '.claude.json');
    if (!project) return serversAt(['mcpServers'], state);
    const onlyIn = join(project, '.mcp.json');
    const settings = [
      join(home, 'settings.json'),
      ...inProject('.claude/settings.json', '.claude/settings.local.json'),
    ];
    return [
      ...serversAt(['mcpServers'], state, onlyIn),
      ...serversAt(['projects', project, 'mcpServers'], state),
      ...switchesAt(['projects', project, 'disabledMcpServers'], state),
      ...switchesAt(['disabledMcpjsonServers'], ...settings).map((source) => ({ ...source, onlyIn })),
    ];
  },
  hook: {
    kind: 'command',
    file: 'settings.json',
    shape: 'grouped',
    entry: (command, isWindows, timeout) => ({
      type: 'command',
      command,
      timeout,
      ...(isWindows && { shell: 'powershell' }),
    }),
    envelope: sessionStart,
    offSwitch: { path: ['disableAllHooks'], value: true },
    limit: 10_000,
  },
};

function claudeView(place: Place): View {
  const { host, home, settings } = place;
  const managed = join(host.root, MANAGED[host.os]);
  const files = [
    join(managed, 'managed-settings.json'),
    ...projectFiles(place, '.claude/settings.local.json', '.claude/settings.json'),
    join(home, 'settings.json'),
  ].filter((file) => settings(file) !== undefined);
  const setting: Setting = (...path) => {
    const file = files.find((other) => valueAt(settings(other), ...path) !== undefined);
    return file === undefined ? undefined : { file, value: valueAt(settings(file), ...path) };
  };

  return {
    roots: [
      { dir: join(managed, '.claude', 'skills') },
      { dir: join(home, 'skills') },
      ...projectRoots(place, '.claude'),
      { dir: join(home, 'skills', 'synced') },
      ...pluginRoots(place, setting),
    ],
    depth: 1,
    nameOf: commandName,
    whyOff(skill, root, sighting) {
      const override =
        setting('skillOverrides', commandName(skill, sighting)) ?? setting('skillOverrides', skill.name);
      return !root.namespaced && override?.value === 'off'
        ? msg('agents.offBySetting', { setting: 'skillOverrides', file: override.file })
        : undefined;
    },
  };
}

type Setting = (...path: string[]) => { file: string; value: unknown } | undefined;

// To Claude Code, `name` is only a label.
function commandName(skill: SkillDefinition, { steps }: Sighting): string {
  return (skill.format === 'single-file' ? undefined : steps.at(-1)) ?? skill.name;
}

/** The cache keeps old versions too: only those that installed_plugins.json names count. */
function pluginRoots({ host, home, settings }: Place, setting: Setting): Root[] {
  const plugins = userPath(host.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(home, 'plugins'), host);
  return entriesAt(settings(join(plugins, 'installed_plugins.json')), 'plugins').flatMap(([id, installs]) =>
    listAt(installs).flatMap((install) => {
      const path = textAt(install, 'installPath');
      if (path === undefined) return [];
      const dir = userPath(path, host, plugins);
      const manifest = settings(join(dir, '.claude-plugin', 'plugin.json'));
      const chosen = setting('enabledPlugins', id);
      const enabled = chosen ? chosen.value : valueAt(manifest, 'defaultEnabled');
      const off = enabled === false ? msg('agents.pluginOff', { plugin: id, agent: claude.name }) : undefined;

      // Plugins that share one repository are each a copy of it, and the marketplace says which skills are whose.
      const listing = listAt(settings(join(dir, '.claude-plugin', 'marketplace.json')), 'plugins').find(
        (entry) => textAt(entry, 'name') === id.split('@')[0],
      );
      const listed = textsAt(listing, 'skills');
      const usual = existsSync(join(dir, 'SKILL.md')) && !existsSync(join(dir, 'skills')) ? '.' : 'skills';
      const folders = [...(listed.length > 0 ? listed : [usual]), ...textsAt(manifest, 'skills')];
      const project = textAt(install, 'projectPath');
      return folders.map((folder) => ({ dir: resolve(dir, folder), project, off, namespaced: true }));
    }),
  );
}
