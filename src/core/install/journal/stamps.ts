import { createHash, randomBytes } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { attempt, realPathOf } from '../../files/disk.ts';

// A stamp tells whether something is still as Skillbar left it.

export const FOLDER = 'folder';

/** Of the path itself, and not of what a link leads to. */
export function entryAt(path: string): Stats | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A link's target or a file's hash, which can be known before either is written. */
export function contentStamp(path: string): string | undefined {
  const stats = entryAt(path);
  if (stats?.isFile()) return attempt(() => hashOf(readFileSync(path)));
  // Windows ends a junction's target with a separator.
  return stats?.isSymbolicLink() ? readlinkSync(path).replace(/(?<=.)\\$/, '') : stats && FOLDER;
}

/** By size and time, as git does it: an install may bring a gigabyte. */
export function quickStamp(path: string, stats: Stats | undefined = entryAt(path)): string | undefined {
  if (stats?.isSymbolicLink()) return `>${readlinkSync(path)}`;
  return stats && (stats.isDirectory() ? FOLDER : `${stats.size}:${stats.mtimeMs}`);
}

/** Of a command and the file that it leads to. */
export function programStamp(path: string): string | undefined {
  return entryAt(path) && `${quickStamp(path)} ${quickStamp(realPathOf(path))}`;
}

/** Salted, and too short to single out a value among guesses. */
export function keyStamp(value: string, salt: string = randomBytes(8).toString('hex')): string {
  return `${salt}:${hashOf(salt + value).slice(0, 8)}`;
}

export function hasKeyStamp(value: string | undefined, stamp: string | undefined): boolean {
  return value !== undefined && stamp !== undefined && keyStamp(value, stamp.split(':')[0]) === stamp;
}
