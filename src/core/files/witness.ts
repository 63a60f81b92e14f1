import {
  existsSync as exists,
  lstatSync as lstat,
  openSync as open,
  readdirSync as readdir,
  realpathSync as realpath,
  statSync as stat,
} from 'node:fs';
import { isDeepStrictEqual } from 'node:util';

// The reads of a scan go through this file, so that the app can tell when another scan would find the same.

interface Seen {
  /** The identity of each file that was read and each folder that was listed. */
  contents: Map<string, string>;
  /** The same for what was only looked for, except that a folder's entries do not count. */
  presences: Map<string, string>;
  answers: (() => Promise<boolean>)[];
}

export interface Witnessed<Result> {
  result: Result;
  /** Whether all that the work saw is as it was. Programs are asked again as far as their answers have expired. */
  holds: () => Promise<boolean>;
}

let seen: Seen | undefined;

/** One at a time. What lies in `ignored` is the work's own output. */
export async function witness<Result>(
  work: () => Promise<Result>,
  ignored: string,
): Promise<Witnessed<Result>> {
  const { contents, presences, answers } = (seen = {
    contents: new Map(),
    presences: new Map(),
    answers: [],
  } as Seen);
  const result = await work().finally(() => (seen = undefined));
  const holds = async (): Promise<boolean> => {
    for (const [path, was] of contents)
      if (identityOf(path) !== was && !path.startsWith(ignored)) return false;
    for (const [path, was] of presences)
      if (!contents.has(path) && identityOf(path, false) !== was) return false;
    for (const isSame of answers) if (!(await isSame().catch(() => false))) return false;
    return true;
  };
  return { result, holds };
}

/** For what no file shows. `ask` must be cheap while its last answer is cached. */
export async function answerTo<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  const answer = await ask();
  seen?.answers.push(async () => isDeepStrictEqual(await ask(), answer));
  return answer;
}

/** Changes whenever the file or folder does, without reading it. The change time catches a restored `mtime`. */
export function fileIdentity(path: string): string {
  const identity = identityOf(path);
  if (seen && !seen.contents.has(path)) seen.contents.set(path, identity);
  return identity;
}

function identityOf(path: string, withEntries = true): string {
  try {
    const stats = stat(path, { throwIfNoEntry: false });
    if (!stats) return 'absent';
    return withEntries || !stats.isDirectory()
      ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`
      : `${stats.ino}:${stats.mode}`;
  } catch {
    return 'unreadable';
  }
}

/** The identity is taken first, so that a change during the read shows later. */
function noting<Read extends (path: string, ...rest: never[]) => unknown>(
  read: Read,
  as: 'contents' | 'presences',
): Read {
  return ((path, ...rest) => {
    if (seen && !seen[as].has(path)) seen[as].set(path, identityOf(path, as === 'contents'));
    return read(path, ...rest);
  }) as Read;
}

export const existsSync = noting(exists, 'presences');
export const lstatSync = noting(lstat, 'presences');
export const statSync = noting(stat, 'presences');
export const realpathSync = noting(realpath.native, 'presences');
export const openSync = noting(open, 'contents');
export const readdirSync = noting(readdir, 'contents');
