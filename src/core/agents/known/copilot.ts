import { basename, join } from 'node:path';
import { environmentFrom } from '../model/environment.ts';
import { textsAt } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import type { Agent } from '../model/definition.ts';
import type { Field, Loader } from '../model/loader.ts';
import { serversAt } from '../formats/mcp-servers.ts';
import { pathsIn } from '../formats/settings-file.ts';
import {
  pathNamedBy,
  userPath,
  borrowed,
  byName,
  projectRoots,
  sharedRoot,
  type Place,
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

export const copilot: Agent = {
  name: 'Copilot',
  home: (host) => pathNamedBy('COPILOT_HOME', host) ?? join(host.home, '.copilot'),
  command: 'copilot',
  views: (place) => [copilotView(place)],
  projectMarks: ['.agents', '.claude', '.github/skills', '.github/mcp.json', '.mcp.json', '.vscode/mcp.json'],
  loader,
  unlists: 'disable-model-invocation',
  mcp: ({ home, inProject }) => [
    ...serversAt(
      ['mcpServers'],
      join(home, 'mcp-config.json'),
      ...inProject('.mcp.json', '.github/mcp.json'),
    ),
    ...serversAt([], ...inProject('.mcp.json')),
    // Copilot in VS Code. Its CLI no longer reads this one.
    ...serversAt(['servers'], ...inProject('.vscode/mcp.json')),
  ],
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
  const plugins = pathsIn(join(home, 'installed-plugins')).flatMap(pathsIn);
  return {
    roots: [
      ...projectRoots(place, '.github', '.agents'),
      ...borrowed(projectRoots(place, '.claude')),
      { dir: join(home, 'skills') },
      sharedRoot(host),
      ...plugins.map((root) => ({
        dir: join(root, 'skills'),
        namespaced: true,
        plugin: { name: basename(root), root },
      })),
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
    whyOff: ({ name }) => (disabled.includes(name) ? msg('agents.offInCopilot') : undefined),
  };
}
