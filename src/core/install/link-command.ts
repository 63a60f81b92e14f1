import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Os } from '../host/host.ts';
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
  const launcher = os === 'win32' ? `@"${file.replaceAll('%', '%%')}" %*\r\n` : undefined;
  const path = launcher ? `${link.replace(/\.(exe|cmd|bat)$/i, '')}.cmd` : link;
  const there = lstatSync(path, { throwIfNoEntry: false });
  if (there?.isSymbolicLink() && readlinkSync(path) === file) return;
  if (launcher && there?.size === Buffer.byteLength(launcher) && readFileSync(path, 'utf8') === launcher)
    return;

  rollback.makeFolder(dirname(path));
  if (there) {
    const aside = `${path}.before-skillbar-${Date.now()}`;
    rollback.move(path, aside);
    log(`Moved the old ${path} to ${aside}`);
  }
  if (launcher) writeFileSync(path, launcher);
  else symlinkSync(file, path);
  rollback.onFailure(() => rmSync(path));
  log(`Linked ${path}`);
}
