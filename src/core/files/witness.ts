import {
  existsSync as exists,
  lstatSync as lstat,
  openSync as open,
  readdirSync as readdir,
  readFileSync,
  realpathSync as realpath,
  statSync as stat,
  type Stats,
} from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { shortHash } from '../text/short-hash.ts';
import { entriesAt, valueAt } from './data.ts';

// Every read of a scan goes through this file. The record tells whether another scan would find the same, and what to watch.

/** How closely a path was looked at: what it holds, its attributes, or only whether it is there. */
const DEPTHS = ['contents', 'attributes', 'presences'] as const;
type Depth = (typeof DEPTHS)[number];

/** All that some work read. Each path has the identity that it had then. */
export interface Reads extends Record<Depth, Record<string, string>> {
  /** JSON files of which only the values at some keys count. */
  parts: { file: string; identity: string; keys: string[][]; hash: number }[];
  startedAt: number;
  /** When the first of the programs' answers is too old. */
  expiresAt: number;
  /** Each asks again, and says whether the answer is the same. A stored record has none. */
  answers?: (() => Promise<boolean>)[];
}

// What leaves no trace in a file, such as the age of a package index, is still noticed in the end.
const LONGEST_MS = 3_600_000;
// Files are stamped by a clock that ticks this seldom, and on some disks only every other second.
const TICK_MS = process.platform === 'win32' ? 16 : 10;
const COARSE_TICK_MS = 2000;

// Work that runs at the same time is noted for both, which only makes a record end sooner.
const records = new Set<Reads>();
let exempt: string | undefined;

/** Runs `work`, and fills `reads` meanwhile. */
export async function witness<Result>(work: (reads: Reads) => Promise<Result>): Promise<Result> {
  const paths = Object.fromEntries(DEPTHS.map((depth) => [depth, {}])) as Pick<Reads, Depth>;
  const startedAt = Date.now();
  const reads: Reads = { ...paths, parts: [], startedAt, expiresAt: startedAt + LONGEST_MS, answers: [] };
  records.add(reads);
  return work(reads).finally(() => records.delete(reads));
}

/** Whether all that was read is as it was. Programs are asked again as far as their answers have expired. */
export async function isUnchanged(reads: Reads): Promise<boolean> {
  const now = Date.now();
  if (now < reads.startedAt || now >= (reads.answers ? reads.startedAt + LONGEST_MS : reads.expiresAt))
    return false;
  for (const depth of DEPTHS) {
    const paths = reads[depth];
    for (const path in paths) if (identityOf(statsOf(path), depth) !== paths[path]) return false;
  }
  for (const part of reads.parts) {
    const stats = statsOf(part.file);
    const identity = identityOf(stats, 'contents');
    if (identity === part.identity) continue;
    if (typeof stats === 'string' || !stats.isFile() || hashOfFile(part.file, part.keys) !== part.hash)
      return false;
  }
  for (const isSame of reads.answers ?? []) if (!(await isSame().catch(() => false))) return false;
  return true;
}

/** Drops each absent path that could only appear by a change to a folder in the record. They are a third of it. */
export function compact({ contents }: Reads): void {
  const isThere = (path: string): boolean => lstat(path, { throwIfNoEntry: false }) !== undefined;
  for (const path in contents) {
    if (contents[path] !== 'absent') continue;
    try {
      let above = path;
      while (above !== dirname(above) && !isThere(above)) above = dirname(above);
      // A link that leads nowhere is there, and its target may appear.
      if (above !== path && isFolder(contents[above] ?? contents[realpath.native(above)] ?? ''))
        delete contents[path];
    } catch {
      // It stays.
    }
  }
}

/** For what no file shows. `ask` must be cheap while its last answer is cached. */
export async function answerTo<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  const answer = await ask();
  for (const { answers } of records) answers?.push(async () => isDeepStrictEqual(await ask(), answer));
  return answer;
}

/** The work rests on something that counts only until then. */
export function noteExpiry(time: number): void {
  for (const reads of records) reads.expiresAt = Math.min(reads.expiresAt, time);
}

/**
 * For a JSON file that its owner rewrites all day, such as ~/.claude.json: of what `read` parses,
 * the caller uses only the values at `keys`. `*` stands for every key that leads to a value which is not empty.
 */
export function readPart<Data>(file: string, keys: string[][], read: () => Data): Data {
  const identity = settledIdentity(file, 'contents');
  const data = unnoted(file, read);
  for (const reads of records) {
    if (data === undefined) reads.contents[file] ??= identity;
    else if (!reads.parts.some((part) => part.file === file && part.keys === keys))
      reads.parts.push({ file, identity, keys, hash: hashOf(data, keys) });
  }
  return data;
}

/** Reads a file that has no say in the result, such as a cache. */
export function unnoted<Data>(file: string, read: () => Data): Data {
  exempt = file;
  try {
    return read();
  } finally {
    exempt = undefined;
  }
}

function hashOf(data: unknown, keys: string[][]): number {
  return shortHash(JSON.stringify(keys.map((path) => partAt(data, path))));
}

function partAt(data: unknown, path: string[]): unknown {
  const at = path.indexOf('*');
  if (at === -1) return valueAt(data, ...path);
  return entriesAt(data, ...path.slice(0, at))
    .map(([key, value]) => [key, valueAt(value, ...path.slice(at + 1))])
    .filter(([, part]) => part === true || Object.keys(part ?? {}).length > 0);
}

function hashOfFile(file: string, keys: string[][]): number | undefined {
  try {
    return hashOf(JSON.parse(readFileSync(file, 'utf8')), keys);
  } catch {
    return undefined;
  }
}

/** Changes whenever the file or folder does, without reading it. The change time catches a restored `mtime`. */
export function fileIdentity(path: string): string {
  const identity = settledIdentity(path, 'contents');
  if (path !== exempt) for (const { contents } of records) contents[path] ??= identity;
  return identity;
}

/** The size that an identity records. 0 for a file that is absent or unreadable. */
export function bytesOf(identity: string): number {
  return Number(/:(\d+):/.exec(identity)?.[1] ?? 0);
}

export function isFolder(identity: string): boolean {
  return identity.startsWith('d');
}

function statsOf(path: string): Stats | 'absent' | 'unreadable' {
  try {
    return stat(path, { throwIfNoEntry: false }) ?? 'absent';
  } catch {
    return 'unreadable';
  }
}

function identityOf(stats: ReturnType<typeof statsOf>, depth: Depth): string {
  if (typeof stats === 'string') return stats;
  const kind = stats.isDirectory() ? 'd' : 'f';
  if (depth === 'presences') return kind;
  return depth === 'attributes' && kind === 'd'
    ? `d${stats.ino}:${stats.mode}:${stats.uid}`
    : `${kind}${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** A second write within one tick of the clock would leave the same identity, so this waits for the tick to end. */
function settledIdentity(path: string, depth: Depth): string {
  const stats = statsOf(path);
  if (typeof stats === 'string' || depth === 'presences' || (depth === 'attributes' && stats.isDirectory()))
    return identityOf(stats, depth);
  const age = Date.now() - stats.ctimeMs;
  // That is too long to wait, so this identity matches no other.
  if (stats.ctimeMs % 1000 === 0 && age >= 0 && age < COARSE_TICK_MS)
    return `${identityOf(stats, depth)}:${Math.random()}`;
  if (age <= -1 || age >= TICK_MS) return identityOf(stats, depth);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, TICK_MS - age);
  return identityOf(statsOf(path), depth);
}

/** The identity is taken first, so that a change during the read shows later. */
function noting<Read extends (path: string, ...rest: never[]) => unknown>(read: Read, depth: Depth): Read {
  return ((path, ...rest) => {
    if (path !== exempt)
      for (const reads of records)
        if (reads.contents[path] === undefined) reads[depth][path] ??= settledIdentity(path, depth);
    return read(path, ...rest);
  }) as Read;
}

export const existsSync = noting(exists, 'presences');
export const lstatSync = noting(lstat, 'attributes');
export const statSync = noting(stat, 'attributes');
export const realpathSync = noting(realpath.native, 'attributes');
export const openSync = noting(open, 'contents');
export const readdirSync = noting(readdir, 'contents');
