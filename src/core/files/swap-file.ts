import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// A half-written file of this age is a killed writer's, not a slow one's.
const ABANDONED_MS = 10_000;

/**
 * Replaces a file that Skillbar can make again, in one step. No lock and no fsync: the last writer wins.
 * A large text comes in pieces, since as one string it would take megabytes.
 */
export function swapFile(file: string, pieces: Iterable<string>, mode = 0o600): void {
  const folder = dirname(file);
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder).filter((each) => /\.\d+-\d+\.part$/.test(each))) {
    const age = Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age > ABANDONED_MS) rmSync(join(folder, name), { force: true });
  }
  const temporary = `${file}.${process.pid}-${Math.floor(Math.random() * 1e9)}.part`;
  try {
    writeFileSync(temporary, '', { mode });
    for (const piece of pieces) appendFileSync(temporary, piece);
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
