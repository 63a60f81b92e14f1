import { dirname, join } from 'node:path';
import { textsAt, valueAt } from '../../files/data.ts';
import type { Os } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { sessionStart } from '../model/hook.ts';
import type { Agent } from '../model/definition.ts';
import { serversAt, switchesAt } from '../formats/mcp-servers.ts';
import { pathsIn } from '../formats/settings-file.ts';
import { pathNamedBy, byName, projectFiles, projectRoots, type Place, type View } from '../model/view.ts';

// What an administrator sets, from the system's root.
const SYSTEM: Record<Os, string> = {
  linux: 'etc/gemini-cli/settings.json',
  darwin: 'Library/Application Support/GeminiCli/settings.json',
  win32: 'ProgramData/gemini-cli/settings.json',
};

export const gemini: Agent = {
  name: 'Gemini CLI',
  home: (host) => join(pathNamedBy('GEMINI_CLI_HOME', host) ?? host.home, '.gemini'),
  views: (place) => [geminiView(place)],
  refuses: [
    'utf-16',
    'bom',
    'preamble',
    'spaced-fence',
    'no-front-matter',
    'no-name',
    'no-description',
    'file-name',
  ],
  doubts: ['odd-fence'],
  variableFile: '.env',
  mcp({ host, home, inProject }) {
    const extensions = pathsIn(join(home, 'extensions')).map((dir) => join(dir, 'gemini-extension.json'));
    const system = pathNamedBy('GEMINI_CLI_SYSTEM_SETTINGS_PATH', host) ?? join(host.root, SYSTEM[host.os]);
    const settings = [join(home, 'settings.json'), ...inProject('.gemini/settings.json'), system];
    return [
      ...serversAt(['mcpServers'], ...settings, ...extensions),
      ...switchesAt(['mcp', 'excluded'], ...settings),
      ...switchesAt([], join(home, 'mcp-server-enablement.json')),
    ];
  },
  hook: {
    kind: 'command',
    file: 'settings.json',
    shape: 'grouped',
    entry: (command, _, seconds) => ({ name: 'skillbar', type: 'command', command, timeout: seconds * 1000 }),
    envelope: sessionStart,
    offSwitch: { path: ['hooksConfig', 'enabled'], value: false },
  },
};

function geminiView(place: Place): View {
  const { home, settings } = place;
  const files = [...projectFiles(place, '.gemini/settings.json'), join(home, 'settings.json')];
  const deciding = files.find((file) => valueAt(settings(file), 'skills', 'enabled') !== undefined);
  const allOff = deciding !== undefined && valueAt(settings(deciding), 'skills', 'enabled') === false;
  const disabledIn = new Map(
    files.flatMap((file) =>
      textsAt(settings(file), 'skills', 'disabled').map((name) => [name.toLowerCase(), file] as const),
    ),
  );
  return {
    roots: [
      ...projectRoots(place, '.agents', '.gemini'),
      { dir: join(dirname(home), '.agents', 'skills') },
      { dir: join(home, 'skills') },
      ...pathsIn(join(home, 'extensions')).map((extension) => ({ dir: join(extension, 'skills') })),
    ],
    depth: 1,
    nameOf: byName,
    whyOff({ name }) {
      if (allOff) return msg('agents.offByFalse', { setting: 'skills.enabled', file: deciding });
      const file = disabledIn.get(name.toLowerCase());
      return file && msg('agents.offByList', { setting: 'skills.disabled', file });
    },
  };
}
