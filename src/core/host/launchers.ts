import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Places } from '../store/places.ts';
import { shellWord } from '../text/shell-words.ts';
import { textOf } from '../files/disk.ts';
import type { Host } from './host.ts';
import { shortHash } from '../text/short-hash.ts';

/**
 * The folders to put first on a PATH so that each command starts its file, whatever that file is called.
 * A launcher and not a link, because many scripts find their own files through `dirname $0`.
 */
export function launcherFolders(
  named: Readonly<Record<string, string>>,
  places: Places,
  { os }: Host,
): string[] {
  const tools = Object.entries(named).filter(([command]) => !/[\\/]/.test(command));
  if (tools.length === 0) return [];
  const folder = join(places.cache, 'launchers', shortHash(JSON.stringify(tools)).toString(36));
  try {
    for (const [command, target] of tools) {
      const [file, script] =
        os === 'win32'
          ? [join(folder, `${command}.cmd`), `@"${target}" %*\r\n`]
          : [join(folder, command), `#!/bin/sh\nexec ${shellWord(target)} "$@"\n`];
      if (textOf(file) === script) continue;
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${file}.${process.pid}`, script, { mode: 0o755 });
      renameSync(`${file}.${process.pid}`, file);
    }
    return [folder];
  } catch {
    // With a read-only cache, a tool that has its command's name can still be reached.
    return tools.map(([, target]) => dirname(target));
  }
}
