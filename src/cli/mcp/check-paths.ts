import { relative, resolve, sep } from 'node:path';
import { SkillbarError } from '../../core/messages/errors.ts';
import { isInside } from '../../core/files/disk.ts';
import { expandHome } from '../../core/files/home-path.ts';
import { linkedSettings } from '../../core/run/hidden-files.ts';
import { packageFile } from '../../core/files/package-files.ts';
import type { Grant, RunRequest } from '../../core/run/run.ts';
import { realPath, tracePath } from '../../core/run/sandbox/paths.ts';
import type { Session } from '../../core/host/session.ts';

/**
 * A `path` parameter opens the sandbox to that path, on the word of whoever typed it. An agent's word does not reach
 * Skillbar's own files, where a write would be an approval, or the hidden files of the home and the project.
 */
export function checkPaths(session: Session, grants: readonly Grant[], values: RunRequest['values']): void {
  const { configFile, state, cache, data } = session.places;
  const own = [configFile, state, cache, data].map(realPath);
  const code = ['out', 'skills', 'resources'].map((folder) => realPath(packageFile(folder)));
  const home = realPath(session.home);
  const cwd = realPath(session.cwd ?? home);
  // An agent's workspace may itself lie in a hidden folder.
  const baseOf = (path: string): string => (isInside(path, cwd) && !isInside(home, cwd) ? cwd : home);

  const isHidden = (path: string): boolean =>
    isInside(path, baseOf(path)) &&
    relative(baseOf(path), path)
      .split(sep)
      .some((part) => part.startsWith('.'));
  const settings = linkedSettings(home, cwd);

  for (const { kind, target, by } of grants) {
    const overlaps = (folder: string): boolean => isInside(target, folder) || isInside(folder, target);
    // A hidden file may be a link to one that is not.
    const { links } = tracePath(resolve(cwd, expandHome(String(values[by]), home)));
    if (
      [target, ...links.map(({ at }) => at)].some(isHidden) ||
      settings.some((path) => isInside(target, path)) ||
      isInside(home, target) ||
      own.some(overlaps) ||
      (kind === 'write' && code.some(overlaps))
    ) {
      throw new SkillbarError(
        'ERR_PATH_NOT_ALLOWED',
        `${by} names ${target}. Over MCP a skill is not given the whole home folder, hidden files, or Skillbar's own.`,
        'Name another path, or ask the user to run the skill.',
      );
    }
  }
}
