import { join } from 'node:path';
import type { Os } from '../host/host.ts';

/** Where a conda prefix keeps its commands. */
export function commandFolders(prefix: string, os: Os): string[] {
  return (os === 'win32' ? ['Library/bin', 'Scripts', 'bin', '.'] : ['bin']).map((each) =>
    join(prefix, each),
  );
}
