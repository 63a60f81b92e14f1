import { basename, join } from 'node:path';
import { environmentFrom } from '../model/environment.ts';
import { textsAt, valueAt } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import type { Agent } from '../model/definition.ts';
import type { Field, Loader } from '../model/loader.ts';
import type { Source } from '../model/entry-tables.ts';
import { BRACED_OR_BARE, type Entry } from '../model/entry.ts';
import { pluginEntries, type Layout } from '../model/plugin-entries.ts';
import { isInside } from '../../files/disk.ts';
import { pathsIn } from '../formats/settings-file.ts';
import {
  pathNamedBy,
  userPath,
  borrowed,
  byName,
  projectFiles,
  projectRoots,
  sharedRoot,
  type Place,
  type Root,
  type View,
} from '../model/view.ts';

// Its own credentials, and those of the providers that it can use.
const STRIPPED =
  /^(OPENAI_(API_KEY|BASE_URL)|(ANTHROPIC|AZURE_OPENAI|COPILOT_PROVIDER)_API_KEY|(COPILOT_GITHUB|GITHUB_PERSONAL_ACCESS)_TOKEN)$/;

const FIELDS: Record<string, Field> = {
  name: {
    kinds: ['text'],
    most: 64,
    whyNot: (name) => (/^[a-z\d][\w.: -]*$/i.test(name) ? undefined : msg('agents.refuses.name')),
  },
  description: { kinds: ['text'], most: 1024 },
  'argument-hint': { kinds: ['text', 'null'] },
  'allowed-tools': { kinds: ['text', 'texts'] },
  'user-invocable': { kinds: ['boolean'] },
  'disable-model-invocation': { kinds: ['boolean'] },
};

const loader: Loader = {
  marks: ['utf-8'],
  fence: /^---[ \t]*\n(?:([^]*?)\n)??---[ \t]*(?:\n|$)/,
  faultIn: (source, read) => read(source, 'libyaml', FIELDS),
};

const LAYOUT: Layout = {
  manifests: ['plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json'],
  parts: { hooks: 'hooks.json', mcpServers: '.mcp.json' },
};

export const copilot: Agent = {
  name: 'Copilot',
  home: (host) => pathNamedBy('COPILOT_HOME', host) ?? join(host.home, '.copilot'),
  command: 'copilot',
  views: (place) => [copilotView(place)],
  loader,
  unlists: 'disable-model-invocation',
  brings: { rg: 'path' },
  servers: { reference: BRACED_OR_BARE },
  hook: {
    kind: 'command',
    file: join('hooks', 'skillbar.json'),
    shape: 'flat',
    entry: (line, isWindows, timeoutSec) => ({
      type: 'command',
      [isWindows ? 'powershell' : 'bash']: line,
      timeoutSec,
    }),
    envelope: (text) => ({ additionalContext: text }),
    toolEvents: [{ event: 'postToolUse', matcher: 'bash|powershell|skill' }],
  },
};

function copilotView(place: Place): View {
  const { host, home, settings } = place;
  // Older versions keep their settings in config.json, under the second spelling.
  const listed = (...keys: string[]): string[] =>
    ['settings.json', 'config.json'].flatMap((file) =>
      keys.flatMap((key) => textsAt(settings(join(home, file)), key)),
    );
  const custom = [
    ...(host.env.COPILOT_SKILLS_DIRS ?? '').split(','),
    ...listed('skillDirectories', 'skill_directories'),
  ];
  const disabled = listed('disabledSkills', 'disabled_skills');
  const plugins = pathsIn(join(home, 'installed-plugins'))
    .flatMap(pathsIn)
    .map((root) => ({ dir: join(root, 'skills'), namespaced: true, plugin: { name: basename(root), root } }));
  return {
    roots: [
      ...projectRoots(place, '.github', '.agents'),
      ...borrowed(projectRoots(place, '.claude')),
      { dir: join(home, 'skills') },
      sharedRoot(host),
      ...plugins,
      ...custom.filter((dir) => dir.trim() !== '').map((dir) => ({ dir: userPath(dir, host) })),
    ],
    depth: Infinity,
    skips: ['hidden', 'nested'],
    nameOf: byName,
    orderKey: ({ steps }) => `${steps.join('/')}/`,
    environment: () =>
      environmentFrom(host, {
        label: copilot.name,
        withheld: (name) =>
          STRIPPED.test(name) ? msg('agents.strips', { agent: copilot.name, name }) : undefined,
      }),
    entries: () => copilotEntries(place, listed, plugins),
    whyOff: ({ name }) => (disabled.includes(name) ? msg('agents.offInCopilot') : undefined),
  };
}

function copilotEntries(place: Place, listed: (...keys: string[]) => string[], plugins: Root[]): Entry[] {
  const { home, project, read, settings } = place;
  const dir = project?.root ?? '';
  const isTrusted = listed('trustedFolders', 'trusted_folders').some((folder) => isInside(dir, folder));
  const own = (file: string): Source => ({ file, data: settings(file) });
  const inProject = (file: string): Source => ({
    ...own(file),
    project: dir,
    ...(!isTrusted && { off: msg('agents.untrusted', { agent: copilot.name, dir }), pending: true }),
  });
  const disabled = listed('disabledMcpServers', 'disabled_mcp_servers');
  const user = own(join(home, 'settings.json'));
  const off = msg('agents.offByList', { setting: 'disabledMcpServers', file: user.file });
  const hooksOff = valueAt(user.data, 'disableAllHooks') === true && {
    off: msg('agents.offBySetting', { setting: 'disableAllHooks', file: user.file }),
  };
  const hookFiles = (folder: string): string[] => pathsIn(folder).filter((file) => file.endsWith('.json'));
  return [
    ...[
      ...projectFiles(place, '.mcp.json', '.github/mcp.json').map(inProject),
      own(join(home, 'mcp-config.json')),
    ].flatMap((source) =>
      read.servers(
        source,
        source.project &&
          source.data &&
          !valueAt(source.data, 'mcpServers') &&
          !valueAt(source.data, 'servers')
          ? []
          : ['mcpServers'],
        (name) => (disabled.includes(name) ? { off } : undefined),
      ),
    ),
    // Copilot in VS Code. Its CLI no longer reads this one.
    ...projectFiles(place, '.vscode/mcp.json').flatMap((file) =>
      read.servers({ ...own(file), indirect: true }, ['servers']),
    ),
    ...[
      user,
      ...hookFiles(join(home, 'hooks')).map(own),
      ...(project ? hookFiles(join(dir, '.github', 'hooks')).map(inProject) : []),
    ].flatMap((source) => read.hooks({ ...source, ...hooksOff })),
    ...read.statusLine(user),
    ...pluginEntries(plugins, LAYOUT, read, settings),
  ];
}
