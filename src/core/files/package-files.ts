import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

let root: string | undefined;

/** A file that ships with Skillbar, such as `skills` or `out/cli/skillbar.cjs`, as other programs can open it. */
export function packageFile(...parts: string[]): string {
  root ??= findRoot();
  return join(root, ...parts);
}

function findRoot(): string {
  // Only Electron can read inside an archive, so the packaged app keeps these files beside it.
  let folder = dirname(fileURLToPath(import.meta.url)).replace(/app\.asar(?=[\\/]|$)/, 'app.asar.unpacked');
  while (!existsSync(join(folder, 'resources')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}
