import {
  constants,
  cpSync,
  linkSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../files/disk.ts';
import type { Places } from '../../store/places.ts';
import { readState, stateFile, updateState, type StateFile } from '../../store/state.ts';
import type { TreeEffect } from './effect.ts';
import { entryAt, FOLDER, hashOf, quickStamp } from './stamps.ts';

/** A file, a link or a folder. `path` is from the tree's root, and empty for the root itself. */
export interface TreeEntry {
  path: string;
  stamp: string;
  stats: Stats;
}

/** It is apart from the journal, which stays small: one library can have 20,000 files. */
interface FileList {
  /** When Skillbar first filled the tree. */
  since?: number;
  /** Each as its stamp and its path. */
  files: string[];
  /** While a manager is at work: the paths that were there before, and are the user's. */
  users?: string[];
}

// Python and npm write these by themselves, and write them again.
const DERIVED = /(^|[\\/])(__pycache__([\\/]|$)|\.package-lock\.json$)/;

/** A folder comes before what it holds. No link is followed. */
export function entriesUnder(root: string): TreeEntry[] {
  const entries: TreeEntry[] = [];
  const visit = (path: string): void => {
    const file = join(root, path);
    const stats = entryAt(file);
    if (!stats) return;
    entries.push({ path, stats, stamp: quickStamp(file, stats) ?? '' });
    if (stats.isDirectory())
      for (const name of attempt(() => readdirSync(file)) ?? []) visit(join(path, name));
  };
  visit('');
  return entries;
}

/** What is in a tree now: all that is as Skillbar left it, and the rest. */
export async function sortTree(
  places: Places,
  root: string,
): Promise<{ ours: TreeEntry[]; users: TreeEntry[]; since: number }> {
  const { files, since = 0 } = await readState(places, listOf(root));
  const listed = new Set(files);
  const [ours, users]: [TreeEntry[], TreeEntry[]] = [[], []];
  for (const entry of entriesUnder(root))
    (listed.has(lineOf(entry)) || DERIVED.test(entry.path) ? ours : users).push(entry);
  return { ours, users, since };
}

/** Lists files as Skillbar's. A move keeps a file's stamp, so this can come before they are moved in. */
export function claimFiles(
  places: Places,
  root: string,
  entries: TreeEntry[],
  since = Date.now(),
): Promise<void> {
  return updateState(places, listOf(root), (list) => ({
    since: list.since ?? since,
    files: [...new Set([...list.files, ...entries.map(lineOf)])],
  }));
}

/** Comes before a manager works on a tree. Returns what is the user's. */
export async function startFilling(places: Places, root: string): Promise<TreeEntry[]> {
  const { users } = await sortTree(places, root);
  await updateState(places, listOf(root), (list) => ({
    ...list,
    since: list.since ?? Date.now(),
    users: users.map(({ path }) => path),
  }));
  return users;
}

/** Lists what the manager left as Skillbar's. What changed after `until` may be the user's work. */
export function endFilling(places: Places, root: string, until: number): Promise<void> {
  return updateState(places, listOf(root), ({ since, files, users }) => {
    if (!users) return { since, files };
    const [before, listed] = [new Set(users), new Set(files)];
    const isOurs = (entry: TreeEntry): boolean =>
      listed.has(lineOf(entry)) ||
      (!before.has(entry.path) && (entry.stamp === FOLDER || entry.stats.ctimeMs <= until));
    return { since, files: entriesUnder(root).filter(isOurs).map(lineOf) };
  });
}

/** Removes what is still as Skillbar left it. Returns the files that the user has added or changed since. */
export async function removeTree(places: Places, { path: root, isWhole }: TreeEffect): Promise<string[]> {
  const { ours, users, since } = await sortTree(places, root);
  const added = users.filter(
    ({ stamp, stats }) => stamp !== FOLDER && stats.ctimeMs >= since && stats.mtimeMs >= since,
  );
  const stays = isWhole && added.length > 0;
  for (const { path, stamp } of ours.toReversed()) {
    if (stamp === FOLDER) attempt(() => rmdirSync(join(root, path)));
    else if (!stays) rmSync(join(root, path), { force: true });
  }
  rmSync(stateFile(places, listOf(root)), { force: true });
  // A file that was moved in keeps its time.
  const wasOurs = ours.some(({ path }) => path === '');
  return (wasOurs ? users.filter(({ stamp }) => stamp !== FOLDER) : added).map(({ path }) =>
    join(root, path),
  );
}

/** Keeps a second name for each of these files, or on another disk a copy, so that they outlast a manager's pruning. */
export function holdFiles(root: string, entries: TreeEntry[], copy: string): void {
  for (const { path, stats } of entries) {
    const [from, to] = [join(root, path), join(copy, path)];
    mkdirSync(stats.isDirectory() ? to : dirname(to), { recursive: true });
    if (stats.isSymbolicLink()) {
      symlinkSync(readlinkSync(from), to, 'junction');
      lutimesSync(to, stats.atime, stats.mtime);
    } else if (stats.isFile() && !attempt(() => [linkSync(from, to)])) {
      // Under its own name, half a copy could be taken for the file.
      const part = `${copy}.part`;
      cpSync(from, part, { preserveTimestamps: true, mode: constants.COPYFILE_FICLONE });
      renameSync(part, to);
    }
  }
}

/**
 * Puts the held files back where they are missing, and removes the copy. Those in whose place a manager has put others
 * stay in the copy, as does all of such a Node package, since two versions must not be mixed. Returns whether any did.
 */
export async function releaseFiles(places: Places, root: string, copy: string): Promise<boolean> {
  const differs = (path: string): boolean => {
    const [old, now] = [copy, root].map((folder) => entryAt(join(folder, path)));
    if (!old || !now || (old.isDirectory() && now.isDirectory())) return false;
    if (old.isSymbolicLink()) return quickStamp(join(copy, path)) !== quickStamp(join(root, path));
    // A copy's time is rounded.
    return old.size !== now.size || Math.abs(old.mtimeMs - now.mtimeMs) > 1;
  };
  const isReplaced = (path: string): boolean => {
    const name = root.endsWith('node_modules') && /^(@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0];
    return differs(path) || Boolean(name && differs(join(name, 'package.json')));
  };
  const entries = entriesUnder(copy);
  // An earlier download's files, which are Skillbar's own, return over those of the one that failed.
  const { files } = await readState(places, listOf(root));
  const listed = new Set(files);
  const isOurs = ({ path, stamp }: TreeEntry): boolean =>
    [stamp, quickStamp(join(root, path)) ?? ''].every((each) => listed.has(lineOf({ path, stamp: each })));
  const replaced = new Set(entries.filter((entry) => isReplaced(entry.path) && !isOurs(entry)));
  for (const entry of entries.filter((each) => !replaced.has(each))) {
    const [from, to] = [join(copy, entry.path), join(root, entry.path)];
    mkdirSync(entry.stamp === FOLDER ? to : dirname(to), { recursive: true });
    if (entry.stamp === FOLDER) continue;
    if (!entryAt(to) || isOurs(entry)) moveFile(from, to);
    rmSync(from, { force: true });
  }
  if (replaced.size === 0) rmSync(copy, { recursive: true, force: true });
  rmSync(`${copy}.part`, { force: true });
  return replaced.size > 0;
}

/** Replaces `to` in one step, also from another disk. */
export function moveFile(from: string, to: string): void {
  if (attempt(() => [renameSync(from, to)])) return;
  const part = `${to}.skillbar-new`;
  rmSync(part, { recursive: true, force: true });
  cpSync(from, part, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  renameSync(part, to);
  rmSync(from, { recursive: true });
}

function lineOf({ stamp, path }: Pick<TreeEntry, 'stamp' | 'path'>): string {
  return `${stamp}\t${path}`;
}

function listOf(root: string): StateFile<FileList> {
  return {
    name: `trees/${hashOf(root).slice(0, 16)}`,
    version: 1,
    empty: { files: [] },
    schema: (z) =>
      z.object({
        since: z.number().optional(),
        files: z.array(z.string()),
        users: z.array(z.string()).optional(),
      }),
  };
}
