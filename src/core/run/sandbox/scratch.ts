import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { msg } from '../../messages/message.ts';
import { messageOf, SkillbarError, type Problem } from '../../messages/errors.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Scratch } from './policy.ts';

/** What tools keep in the temporary folder for themselves: never a result. */
const CACHES = ['cache', 'node-compile-cache', 'xcrun_db'];

export function makeScratch(): Scratch {
  try {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'skillbar-run-')));
    const scratch = { root, work: join(root, 'work'), tmp: join(root, 'tmp') };
    for (const folder of [scratch.work, scratch.tmp]) mkdirSync(folder);
    return scratch;
  } catch (error) {
    throw new SkillbarError(
      'ERR_WRITE_FAILED',
      msg('run.scratch.notMade', { cause: messageOf(error) }),
      msg('run.scratch.setTmpdir'),
    );
  }
}

/** Removes the scratch folder, but for those of `results` in which the run left files: it may have meant them to last. */
export function discardScratch({ root, tmp }: Scratch, results: string[] = []): Problem[] {
  try {
    unlock(root);
    for (const name of CACHES) rmSync(join(tmp, name), { recursive: true, force: true });
    const kept = results
      .map((folder) => ({ folder, names: filledEntries(folder) }))
      .filter(({ names }) => names.length > 0);
    const doomed = kept.length === 0 ? [root] : readdirSync(root).map((name) => join(root, name));
    for (const path of doomed)
      if (!kept.some(({ folder }) => folder === path)) rmSync(path, { recursive: true, force: true });
    return kept.map(({ folder, names }) => ({
      code: 'WARN_FILES_IN_SCRATCH',
      severity: 'warning',
      message: msg('run.scratch.left', { names: oneLine(names.join(', '), 100), folder }),
    }));
  } catch (error) {
    return [
      {
        code: 'WARN_SCRATCH_NOT_REMOVED',
        severity: 'warning',
        message: msg('run.scratch.notRemoved', { folder: root, cause: messageOf(error) }),
      },
    ];
  }
}

// Mount points are left behind as empty files and folders.
function filledEntries(folder: string): string[] {
  return readdirSync(folder).filter((name) => {
    const stats = lstatSync(join(folder, name));
    return stats.isDirectory()
      ? filledEntries(join(folder, name)).length > 0
      : stats.isFile() && stats.size > 0;
  });
}

// Go's module cache, for one, leaves folders that their owner cannot empty.
function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) unlock(join(folder, entry.name));
}
