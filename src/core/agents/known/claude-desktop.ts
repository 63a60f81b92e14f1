import { join } from 'node:path';
import type { Host } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { strictJson } from '../formats/settings-file.ts';
import type { Agent } from '../model/definition.ts';
import { isSdkDefault } from '../model/entry.ts';
import { environmentFrom } from '../model/environment.ts';
import { pathNamedBy } from '../model/view.ts';

const NAME = 'Claude Desktop';

/** Only its servers are known: its skills are not on the disk. It has not been run. */
export const claudeDesktop: Agent = {
  name: NAME,
  home: (host) => join(settingsFolder(host), 'Claude'),
  ignoresProjects: true,
  servers: { handsOn: isSdkDefault, ignoresCwd: true, ignoresSwitch: true, needsTextValues: true },
  views({ host, home, settings, read }) {
    const file = join(home, 'claude_desktop_config.json');
    return [
      {
        roots: [],
        depth: 0,
        entries: () => read.servers({ file, data: settings(file, strictJson) }, ['mcpServers']),
        // It takes the shell's PATH, and no other export.
        environment: () =>
          environmentFrom(host, {
            label: NAME,
            withheld: (name) =>
              isSdkDefault(name)
                ? undefined
                : msg('integrations.notHandedOn', { agent: NAME, name, key: 'env', file }),
          }),
      },
    ];
  },
};

function settingsFolder(host: Host): string {
  if (host.os === 'darwin') return join(host.home, 'Library', 'Application Support');
  return host.os === 'win32'
    ? (pathNamedBy('APPDATA', host) ?? join(host.home, 'AppData', 'Roaming'))
    : (pathNamedBy('XDG_CONFIG_HOME', host) ?? join(host.home, '.config'));
}
