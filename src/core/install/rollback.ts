import { mkdirSync, renameSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { RestoreTask } from './plan.ts';

/** Changes to files that are taken back, last first, if the work fails. */
export interface Rollback {
  makeFolder(path: string): void;
  move(from: string, to: string): void;
  onFailure(undo: () => void): void;
  /** How to take a change back later, once the work has succeeded. */
  onUndo(task: RestoreTask): void;
  /** Runs after a success too. */
  always(tidy: () => void): void;
}

export async function withRollback(
  work: (rollback: Rollback) => Promise<void> | void,
): Promise<RestoreTask[]> {
  const later: RestoreTask[] = [];
  const undos: (() => void)[] = [];
  const tidies: (() => void)[] = [];
  try {
    await work({
      makeFolder(path) {
        const first = mkdirSync(path, { recursive: true });
        if (first === undefined) return;
        undos.push(() => {
          for (let made = path; made.length >= first.length; made = dirname(made)) rmdirSync(made);
        });
      },
      move(from, to) {
        renameSync(from, to);
        undos.push(() => renameSync(to, from));
      },
      onFailure: (undo) => void undos.push(undo),
      onUndo: (task) => void later.push(task),
      always(tidy) {
        undos.push(tidy);
        tidies.push(tidy);
      },
    });
  } catch (error) {
    for (const undo of undos.reverse()) {
      try {
        undo();
      } catch {
        // The first failure is the one to report, and the other changes can still be taken back.
      }
    }
    throw error;
  }
  for (const tidy of tidies) tidy();
  return later;
}
