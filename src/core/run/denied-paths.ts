import { dirname, resolve } from 'node:path';
import { isInside, statOf } from '../files/disk.ts';
import { expandHome } from '../files/home-path.ts';
import type { Confinement } from './confinement.ts';
import type { RunPlan } from './run-plan.ts';
import { realPath } from './sandbox/paths.ts';

const READ_REFUSED =
  /no such file|not found|(?:does not|doesn't) exist|can(?:not|'t) (?:open|access|find|stat|cd)|\bENOENT\b/i;
const WRITE_REFUSED =
  /read-only file system|can(?:not|'t) (?:create|touch|remove|move|write)|directory nonexistent|resource busy|\b(?:EROFS|EBUSY)\b/i;
// A redirection, or an open() of Python or Node: into a hidden folder, it fails as if the folder were not there.
const OPENED = /: line \d+: [^:]+: |\[Errno \d+\]|, (?:open|mkdir) '/;
// macOS refuses a read and a write in the same words.
export const REFUSED = /operation not permitted|permission denied|\bE(?:PERM|ACCES)\b/i;
export const MAX_NAMED = 3;

/** The paths in a run's error lines that are there outside the sandbox, or could be made there. */
export function deniedPaths(
  { request }: RunPlan,
  { policy, system }: Confinement,
  output: string,
): { read: string[]; write: string[] } {
  const { home, scratch, tools } = policy;
  const writable = [scratch.root, '/dev', '/proc', ...policy.write.map(({ path }) => realPath(path))];
  const readable = [...writable, ...[...system, ...tools, ...policy.read].map(realPath)];
  const outside = (path: string, folders: string[]): boolean =>
    !folders.some((folder) => isInside(path, folder));

  const read = new Set<string>();
  const write = new Set<string>();
  for (const line of output.split('\n')) {
    const isWrite = WRITE_REFUSED.test(line);
    if (!isWrite && !READ_REFUSED.test(line) && !REFUSED.test(line)) continue;
    for (const word of pathWords(line)) {
      const named = expandHome(word, home);
      const path = realPath(resolve(request.cwd ?? policy.cwd, named.replace(`${scratch.work}/`, '')));
      const stats = statOf(path);
      const isPath = stats !== undefined || /[/.]/.test(word) || (isWrite && !/[\s,]/.test(word));
      if (!isPath || !statOf(dirname(path)) || !outside(path, writable)) continue;
      // The sandbox would have let the run make it there, so a file that is nowhere was simply not found.
      if (!stats && isInside(resolve(policy.cwd, named), scratch.work) && !named.includes('/')) continue;
      if (stats?.isSocket() ? !policy.sockets.map(realPath).includes(path) : isWrite) write.add(path);
      else if (stats && outside(path, readable)) read.add(path);
      else if (!stats && OPENED.test(line) && outside(dirname(path), readable)) write.add(path);
    }
  }
  return { read: [...read].slice(0, MAX_NAMED), write: [...write].slice(0, MAX_NAMED) };
}

/** The quoted words of an error line. Failing those, its parts after the program's name. */
function pathWords(line: string): string[] {
  const quoted = [...line.matchAll(/(?<!\w)['"‘`]([^'"’`]+)['"’`]/g)].map((match) => match[1] ?? '');
  const parts = line
    .split(': ')
    .slice(1)
    .map((part) => part.replace(/^.*? (?=\.{0,2}\/|~\/)/, (lead) => (/^[./~]/.test(lead) ? lead : '')));
  return (quoted.length > 0 ? quoted : parts).filter((word) => word.length > 0 && word.length < 1000);
}
