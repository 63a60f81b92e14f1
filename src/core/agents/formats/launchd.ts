import { join } from 'node:path';
import { entriesAt, textsAt } from '../../files/data.ts';
import { existsSync } from '../../files/witness.ts';
import type { Host } from '../../host/host.ts';
import type { Service } from './service.ts';
import type { Settings } from './settings-file.ts';

/** A launch agent of the user's, as launchd.plist(5) describes. Nothing in it is expanded. */
export async function readLaunchAgent(
  name: string,
  host: Host,
  settings: Settings,
): Promise<Service | undefined> {
  const file = join(host.home, 'Library/LaunchAgents', `${name}.plist`);
  if (!existsSync(file)) return undefined;
  const { parse } = await import('plist');
  const job = settings(file, (text, { bytes }) =>
    quietly(() => parse(text.startsWith('bplist') ? bytes : text)),
  );
  // launchd passes over a value that is not a string.
  const written = entriesAt(job, 'EnvironmentVariables').filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  const layers = [
    { env: { HOME: host.home, PATH: '/usr/bin:/bin:/usr/sbin:/sbin', SHELL: host.shell ?? '/bin/zsh' } },
    { file, env: Object.fromEntries(written) },
  ];
  return { name, file, argv: textsAt(job, 'ProgramArguments'), layers, damaged: !job };
}

// The XML parser prints each fault, with the text around it, and plist gives no way to stop that.
function quietly<Value>(action: () => Value): Value {
  const { error, warn } = console;
  Object.assign(console, { error() {}, warn() {} });
  try {
    return action();
  } finally {
    Object.assign(console, { error, warn });
  }
}
