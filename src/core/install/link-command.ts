import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Os } from '../host/host.ts';
import { launcherFiles } from '../host/launchers.ts';
import type { Rollback } from './rollback.ts';

/** Makes `link` start `file`. What is there already is kept under another name. */
export function linkCommand(
  file: string,
  link: string,
  os: Os,
  rollback: Rollback,
  log: (text: string) => void,
): void {
  // A symlink takes a privilege on Windows.
  const files: { file: string; text?: string }[] =
    os === 'win32'
      ? launcherFiles(link.replace(/\.(exe|cmd|bat)$/i, ''), { argv: [file] }, os)
      : [{ file: link }];
  for (const { file: path, text } of files) {
    const there = lstatSync(path, { throwIfNoEntry: false });
    if (there?.isSymbolicLink() && readlinkSync(path) === file) continue;
    if (text && there?.size === Buffer.byteLength(text) && readFileSync(path, 'utf8') === text) continue;

    rollback.makeFolder(dirname(path));
    if (there) {
      const aside = `${path}.before-skillbar-${Date.now()}`;
      rollback.move(path, aside);
      log(`Moved the old ${path} to ${aside}`);
    }
    if (text) writeFileSync(path, text);
    else symlinkSync(file, path);
    rollback.onFailure(() => rmSync(path));
    log(`Linked ${path}`);
  }
}
