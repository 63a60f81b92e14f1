import { basename, join, resolve } from 'node:path';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { isInside } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { gitBash } from '../../host/git-bash.ts';
import type { Os } from '../../host/host.ts';
import { splitPath } from '../../host/search-path.ts';
import { msg } from '../../messages/message.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { SkillLocation } from '../../skills/walk-folder.ts';
import { pathsIn, strictJson } from '../formats/settings-file.ts';
import type { Agent } from '../model/definition.ts';
import { settingIn, type Setting } from '../model/entry-tables.ts';
import { BRACED } from '../model/entry.ts';
import type { Loader } from '../model/loader.ts';
import {
  environmentFrom,
  joinLayers,
  sessionKeyFile,
  variablesAt,
  type Environment,
} from '../model/environment.ts';
import { sessionStart } from '../model/hook.ts';
import {
  pathNamedBy,
  projectFiles,
  projectRoots,
  userPath,
  type Place,
  type Root,
  type View,
} from '../model/view.ts';
import { claudeEntries, claudeProjects } from './claude-entries.ts';

// Where an administrator keeps its settings, from the system's root.
const MANAGED: Record<Os, string> = {
  linux: 'etc/claude-code',
  darwin: 'Library/Application Support/ClaudeCode',
  win32: 'Program Files/ClaudeCode',
};

// The marketplace of a plugin that lies in ~/.claude/skills.
const AMONG_SKILLS = 'skills-dir';

// It takes any file, with front matter or without.
const loader: Loader = { marks: ['utf-8', 'utf-16le', 'utf-16be'], fence: /^/, faultIn: () => undefined };

export const claude: Agent = {
  name: 'Claude Code',
  home: (host) => pathNamedBy('CLAUDE_CONFIG_DIR', host) ?? join(host.home, '.claude'),
  command: 'claude',
  views: (place) => [claudeView(place)],
  projects: claudeProjects,
  loader,
  unlists: 'disable-model-invocation',
  brings: { rg: 'shell' },
  servers: {
    reference: BRACED,
    ignoresCwd: true,
    startsPluginsOutside: true,
    ignoresSwitch: true,
    needsTextValues: true,
    needsType: true,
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
    toolEvents: [
      // A failure behind exit 0, as in a pipe, counts as a success.
      { event: 'PostToolUse', matcher: 'Bash|PowerShell' },
      { event: 'PostToolUseFailure', matcher: 'Bash|PowerShell' },
      { event: 'PreToolUse', matcher: 'Skill' },
      // A slash command calls no tool.
      { event: 'UserPromptExpansion' },
    ],
    offSwitch: { path: ['disableAllHooks'], value: true },
    limit: 10_000,
    sharesEnvironment: true,
    envFile: 'CLAUDE_ENV_FILE',
  },
};

function claudeView(place: Place): View {
  const { host, home, settings } = place;
  const managed = join(host.root, MANAGED[host.os]);
  const sources = [
    { file: join(managed, 'managed-settings.json') },
    ...projectFiles(place, '.claude/settings.local.json', '.claude/settings.json').map((file) => ({
      file,
      project: place.project?.root,
    })),
    { file: join(home, 'settings.json') },
  ].map((source) => ({ ...source, data: settings(source.file, strictJson) }));
  const files = sources.filter(({ data }) => data !== undefined);
  const setting = settingIn(files);
  const plugins = pluginRoots(place, setting);

  return {
    roots: [
      { dir: join(managed, '.claude', 'skills') },
      { dir: join(home, 'skills') },
      ...projectRoots(place, '.claude'),
      { dir: join(home, 'skills', 'synced') },
      ...plugins,
    ],
    depth: 1,
    entries: () => claudeEntries(place, sources, managed, plugins),
    nameOf: commandName,
    whyOff(skill, root, location) {
      const override =
        setting('skillOverrides', commandName(skill, location)) ?? setting('skillOverrides', skill.name);
      return !root.namespaced && override?.value === 'off'
        ? msg('agents.offBySetting', { setting: 'skillOverrides', file: override.file })
        : undefined;
    },
    environment(): Environment {
      // A value replaces the shell's, and is taken as it is written: `$PATH` is not expanded.
      const layers = [
        host,
        ...files.toReversed().map(({ file, data }) => ({ file, env: variablesAt(data, 'env') })),
      ];
      const { env, sources } = joinLayers(layers, host);
      const bins = plugins.flatMap(({ plugin, off }) => (plugin && !off ? join(plugin.root, 'bin') : []));
      const own = sources.get('PATH') ? splitPath(env.PATH, host.os) : host.path;
      // A project's settings may be a stranger's, and must not choose folders whose programs a scan asks.
      const isUsers = isInside(sources.get('CLAUDE_CODE_GIT_BASH_PATH') ?? home, home);
      const git = gitBash({ ...host, env: isUsers ? env : host.env });
      const path = [...new Set([...(git?.folders ?? []), ...own, ...bins.filter((bin) => existsSync(bin))])];
      const keyFile = sessionKeyFile(claude.name, join(home, 'settings.json'), 'json');
      return environmentFrom(host, { label: claude.name, path, keyFile, inGitBash: git && true }, layers);
    },
  };
}

// To Claude Code, `name` is only a label.
function commandName(skill: SkillDefinition, { steps }: SkillLocation): string {
  return (skill.format === 'single-file' ? undefined : steps.at(-1)) ?? skill.name;
}

function pluginRoots({ host, home, settings }: Place, setting: Setting): Root[] {
  const store = pathNamedBy('CLAUDE_CODE_PLUGIN_CACHE_DIR', host) ?? join(home, 'plugins');
  const manifestOf = (root: string): string => join(root, '.claude-plugin', 'plugin.json');
  // The cache keeps old versions too: only those that installed_plugins.json names count.
  const installed = entriesAt(settings(join(store, 'installed_plugins.json')), 'plugins').flatMap(
    ([id, installs]) =>
      listAt(installs).flatMap((install) => {
        const path = textAt(install, 'installPath');
        const declared = valueAt(install, 'entryDeclarations');
        return path
          ? { id, root: userPath(path, host, store), project: textAt(install, 'projectPath'), declared }
          : [];
      }),
  );
  const amongSkills = pathsIn(join(home, 'skills'))
    .filter((root) => existsSync(manifestOf(root)))
    .map((root) => ({
      id: `${textAt(settings(manifestOf(root)), 'name') ?? basename(root)}@${AMONG_SKILLS}`,
      root,
      project: undefined,
      declared: undefined,
    }));

  return [...installed, ...amongSkills].flatMap(({ id, root, project, declared }) => {
    const [name = '', market] = id.split('@');
    const manifest = settings(manifestOf(root));
    // That of another project is switched on in that project's settings.
    const byDefault =
      (market === AMONG_SKILLS || project !== undefined) && valueAt(manifest, 'defaultEnabled') !== false;
    const enabled = setting('enabledPlugins', id)?.value ?? byDefault;
    const off = enabled === false ? msg('agents.pluginOff', { plugin: id, agent: claude.name }) : undefined;

    // Plugins that share one repository are each a copy of it, and the marketplace says which skills are whose.
    const listingIn = (folder: string): unknown =>
      listAt(settings(join(folder, '.claude-plugin', 'marketplace.json')), 'plugins').find(
        (entry) => textAt(entry, 'name') === name,
      );
    const listed = textsAt(listingIn(root), 'skills');
    // A plugin that is only a language server has no manifest. Older versions keep no copy of its listing.
    const listing = declared ?? (manifest ? undefined : listingIn(join(store, 'marketplaces', market ?? '')));
    const dataDir = join(store, 'data', id.replace(/[^\w-]/g, '-'));
    const usual = existsSync(join(root, 'SKILL.md')) && !existsSync(join(root, 'skills')) ? '.' : 'skills';
    const folders = [...(listed.length > 0 ? listed : [usual]), ...textsAt(manifest, 'skills')];
    const shared = { project, off, namespaced: true, plugin: { name, root }, listing, dataDir };
    const commands = textsAt(manifest, 'commands');
    return [
      ...folders.map((folder) => ({ dir: resolve(root, folder), ...shared })),
      ...(commands.length > 0 ? commands : ['commands']).map((path) => ({
        dir: resolve(root, path),
        commands: true,
        ...shared,
      })),
    ];
  });
}
