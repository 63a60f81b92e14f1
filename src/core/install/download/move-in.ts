import { mkdirSync, renameSync, rmdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { attempt, statOf } from '../../files/disk.ts';
import { makeRoom } from '../journal/file-changes.ts';
import type { Recording } from '../journal/journal.ts';
import { contentStamp, entryAt, FOLDER } from '../journal/stamps.ts';
import { claimFiles, entriesUnder, sortTree, type TreeEntry } from '../journal/trees.ts';

export interface Move {
  unpacked: string;
  target: string;
  /** Where the files of an earlier download wait until this one has succeeded. */
  old: string;
  /** The commands' paths in `unpacked`. */
  commands: string[];
  log(this: void, text: string): void;
}

/**
 * Moves a download in file by file, since its folder may hold the user's files and those of other downloads. Returns the
 * user's files that it kept in place of its own.
 */
export async function moveIn(
  recording: Recording,
  { unpacked, target, old, commands, log }: Move,
): Promise<string[]> {
  const { places } = recording.context.session;
  const incoming = entriesUnder(unpacked);
  const topOf = ({ path }: TreeEntry): string => path.split(sep)[0] ?? '';
  const tops = new Set(incoming.map(topOf));
  const { ours } = await sortTree(places, target);
  // Two versions must not be mixed, so an earlier one goes whole.
  const stale = ours.filter((entry) => entry.path !== '' && tops.has(topOf(entry)));
  const isStale = new Set(stale.map(({ path }) => path));

  await recording.add([{ kind: 'tree', path: target }], [], { held: [{ tree: target, copy: old }] });
  const isFree = ({ path }: TreeEntry): boolean => isStale.has(path) || !entryAt(join(target, path));
  await claimFiles(places, target, incoming.filter(isFree));
  for (const { path, stamp } of stale.toReversed()) {
    if (stamp === FOLDER) attempt(() => rmdirSync(join(target, path)));
    else {
      mkdirSync(dirname(join(old, path)), { recursive: true });
      renameSync(join(target, path), join(old, path));
    }
  }

  const kept: string[] = [];
  const blocked: string[] = [];
  for (const { path, stamp } of incoming) {
    const [from, to] = [join(unpacked, path), join(target, path)];
    if (blocked.some((folder) => path.startsWith(folder + sep))) continue;
    if (stamp === FOLDER && (!entryAt(to) || statOf(to)?.isDirectory())) mkdirSync(to, { recursive: true });
    else if (!entryAt(to)) renameSync(from, to);
    else if (contentStamp(to) === contentStamp(from)) continue;
    else if (commands.includes(path)) {
      // The install would be in vain without its command.
      await makeRoom(recording, to, contentStamp(from) ?? '', log);
      renameSync(from, to);
    } else {
      kept.push(to);
      if (stamp === FOLDER) blocked.push(path);
    }
  }
  return kept;
}
