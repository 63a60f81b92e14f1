import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf } from '../files/disk.ts';
import type { Os } from '../host/host.ts';
import { launcherFiles } from '../host/launchers.ts';
import { stampOf } from './file-tasks.ts';
import type { Rollback } from './rollback.ts';

/** Makes `link` start `file`. What is there already is kept under another name. */
export function linkCommand(
  file: string,
  link: string,
  os: Os,
  rollback: Rollback,
  log: (text: string) => void,
  asLauncher = false,
): void {
  // A symlink takes a privilege on Windows.
  const files: { file: string; text?: string }[] =
    asLauncher || (os === 'win32' && !statOf(file)?.isDirectory())
      ? launcherFiles(link.replace(/\.(exe|cmd|bat)$/i, ''), { argv: [file] }, os)
      : [{ file: link }];
  for (const { file: path, text } of files) {
    const there = lstatSync(path, { throwIfNoEntry: false });
    if (there?.isSymbolicLink() && readlinkSync(path) === file) continue;
    if (text && there?.size === Buffer.byteLength(text) && readFileSync(path, 'utf8') === text) continue;

    rollback.makeFolder(dirname(path));
    const aside = there && `${path}.before-skillbar-${Date.now()}`;
    if (aside) {
      rollback.move(path, aside);
      log(`Moved the old ${path} to ${aside}`);
    }
    if (text) writeFileSync(path, text, { mode: 0o755 });
    else symlinkSync(file, path, 'junction');
    rollback.onFailure(() => rmSync(path));
    rollback.onUndo({ kind: 'restore', path, stamp: stampOf(path), backup: aside });
    log(`Linked ${path}`);
  }
}

/** Where a conda prefix keeps its commands. */
export function commandFolders(prefix: string, os: Os): string[] {
  return (os === 'win32' ? ['Library/bin', 'Scripts', 'bin', '.'] : ['bin']).map((each) =>
    join(prefix, each),
  );
}
