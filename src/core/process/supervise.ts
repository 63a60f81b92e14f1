import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Exit } from './job.ts';
import { processTree, signalAll } from './kill-tree.ts';

interface Started {
  pid: number;
  /** From `newMark`. */
  mark?: string;
  /** Killed at once, with no time to clean up. */
  disposable?: boolean;
  exited: Promise<number>;
  onStop?: () => void;
}

// A longer timer would fire at once.
const MAX_TIMER_MS = 2 ** 31 - 1;
// Long enough for a package manager to drop its lock and its temporary files.
const GRACE_MS = 2000;

/** Gives a program its time limit, and a way to end it with all that it started. */
export function supervise(
  { pid, mark, disposable, exited, onStop }: Started,
  timeoutSeconds?: number,
): { cancel: (interrupted?: boolean) => void; exit: Promise<Exit> } {
  let stopped: Exit['stopped'];
  let stopping: Promise<void> | undefined;
  let over = false;

  const endTree = async (interrupted: boolean): Promise<void> => {
    const tree = processTree(pid, mark);
    // Windows has no gentler signal, and soon gives an ended process's pid to another.
    if (disposable || process.platform === 'win32') return signalAll(tree, 'SIGKILL');
    if (!interrupted) signalAll(tree, 'SIGTERM');
    await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })]);
    signalAll([...new Set([...tree, ...processTree(pid, mark)])], 'SIGKILL');
  };
  const stop = (why: Exit['stopped'], interrupted = false): void => {
    if (over || stopped) return;
    stopped = why;
    onStop?.();
    stopping = endTree(interrupted);
  };
  // Through setImmediate, so that an exit that came while this thread was busy is heard first.
  const limit = timeoutSeconds
    ? setTimeout(() => setImmediate(stop, 'timeout'), Math.min(timeoutSeconds * 1000, MAX_TIMER_MS))
    : undefined;

  return {
    cancel: (interrupted) => stop('cancelled', interrupted),
    exit: exited.then(async (code) => {
      over = true;
      clearTimeout(limit);
      await stopping;
      return stopped ? { code, stopped } : { code };
    }),
  };
}

/** A variable for a job's environment, by which its orphans and daemons can be found. */
export function newMark(): string {
  return `SKILLBAR_JOB_${randomBytes(6).toString('hex')}`;
}
