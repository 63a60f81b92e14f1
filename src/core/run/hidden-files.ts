import { join } from 'node:path';
import { isInside } from '../files/disk.ts';
import { SkillbarError } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { listFolder, realPath } from './sandbox/paths.ts';

// Each hidden file takes a mount, and each entry a look before the run can start.
const MOST_HIDDEN = 500;
const MOST_ENTRIES = 100_000;

/** Where the links among the user's settings lead, as a dotfiles folder has them. One that holds `cwd` is a workspace. */
export function linkedSettings(home: string, cwd: string): string[] {
  const linksIn = (folder: string, start: string): string[] =>
    listFolder(folder)
      .filter((entry) => entry.isSymbolicLink() && entry.name.startsWith(start))
      .map(({ name }) => realPath(join(folder, name)));
  return [...linksIn(home, '.'), ...linksIn(join(home, '.config'), ''), ...linksIn(cwd, '.')].filter(
    (target) => !isInside(realPath(cwd), target),
  );
}

/** The real places of the hidden files and folders within `folder`, by their own name or by a link's. */
export function hiddenWithin(folder: string, settings: readonly string[]): string[] {
  const hidden = [...settings];
  const folders = [folder];
  let seen = 0;
  for (const parent of folders) {
    for (const entry of listFolder(parent)) {
      const path = join(parent, entry.name);
      if (entry.name.startsWith('.')) hidden.push(realPath(path));
      // Libraries are public, and need their hidden files.
      else if (entry.isDirectory() && entry.name !== 'node_modules') folders.push(path);
      if (++seen > MOST_ENTRIES || hidden.length > MOST_HIDDEN + settings.length) {
        const limits = { folder, entries: MOST_ENTRIES, hidden: MOST_HIDDEN };
        throw new SkillbarError(
          'ERR_PATH_NOT_ALLOWED',
          msg('run.hidden.tooMany', limits),
          msg('run.hidden.next'),
        );
      }
    }
  }
  return hidden.filter((path) => path !== folder && isInside(path, folder));
}
