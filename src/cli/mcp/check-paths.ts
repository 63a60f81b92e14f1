import { relative, sep } from 'node:path';
import { SkillbarError } from '../../core/messages/errors.ts';
import { isInside } from '../../core/files/disk.ts';
import { packageFile } from '../../core/files/package-files.ts';
import type { Grant } from '../../core/run/run.ts';
import { realPath } from '../../core/run/sandbox/paths.ts';
import type { Session } from '../../core/host/session.ts';

/**
 * A `path` parameter opens the sandbox to that path, on the word of whoever typed it. An agent's word does not reach
 * Skillbar's own files, where a write would be an approval, or the hidden files of the home and the project.
 */
export function checkPaths(session: Session, grants: readonly Grant[]): void {
  const { configFile, state, cache, data } = session.places;
  const own = [configFile, state, cache, data].map(realPath);
  const code = ['out', 'skills', 'resources'].map((folder) => realPath(packageFile(folder)));
  const home = realPath(session.home);
  const cwd = realPath(session.cwd ?? home);
  // An agent's workspace may itself lie in a hidden folder.
  const baseOf = (path: string): string => (isInside(path, cwd) && !isInside(home, cwd) ? cwd : home);

  for (const { kind, target, by } of grants) {
    const overlaps = (folder: string): boolean => isInside(target, folder) || isInside(folder, target);
    const base = baseOf(target);
    const isHidden =
      isInside(target, base) &&
      relative(base, target)
        .split(sep)
        .some((part) => part.startsWith('.'));
    if (
      isHidden ||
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
