import { rm, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from '../messages/errors.ts';

// A holder touches its lock every second. One that was killed leaves it behind, and waiters outlast this.
const STALE_MS = 5000;
const WAIT_MS = 30_000;

/** Waits for the file's lock, and returns what releases it. */
export async function lockFile(path: string, onLost: (error: Error) => void): Promise<() => Promise<void>> {
  const deadline = Date.now() + WAIT_MS;
  for (let pause = 5; ; pause = Math.min(pause * 1.5, 100)) {
    try {
      // The library's own takeover lets two waiters both remove a stale lock, the second one the first's new lock.
      return await lock(path, { realpath: false, stale: Infinity, update: 1000, onCompromised: onLost });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || Date.now() > deadline) throw error;
    }
    await removeIfStale(`${path}.lock`);
    await sleep(pause * (0.5 + Math.random()));
  }
}

async function removeIfStale(folder: string): Promise<void> {
  if (!(await isStale(folder))) return;
  const options = { realpath: false, stale: STALE_MS, onCompromised: () => undefined };
  const release = await lock(folder, options).catch(() => undefined);
  if (!release) return;
  try {
    if (await isStale(folder)) await rm(folder, { recursive: true, force: true });
  } finally {
    await release();
  }
}

// A time in the future counts too, for a clock that was set back.
async function isStale(folder: string): Promise<boolean> {
  const stats = await stat(folder).catch(() => undefined);
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > STALE_MS;
}
