import { createHash, randomUUID } from 'node:crypto';
import { chmodSync, cpSync, lstatSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, realPathOf, statOf } from '../files/disk.ts';
import { editFile } from '../files/edit-file.ts';
import { msg, sentences, type Text } from '../messages/message.ts';
import type { Places } from '../store/places.ts';
import type { FileTask, RestoreTask, Task } from './plan.ts';

/** What a task did: its exit code, how to take it back, and what it had to leave as it was. */
export interface Outcome {
  code: number;
  undo?: Task[];
  /** Folders that it made, where they cannot be told beforehand. */
  made?: string[];
  remark?: Text;
}

export async function runFileTask({ data }: Places, task: FileTask): Promise<Outcome> {
  if (task.kind === 'restore') return { code: 0, remark: restore(task) };
  const file = realPathOf(task.file);
  const mode = statOf(file)?.mode;
  if (task.kind === 'mode') {
    chmodSync(file, task.mode);
    return { code: 0, undo: [{ kind: 'mode', file, mode: (mode ?? 0) & 0o7777 }] };
  }
  const backup = mode === undefined ? undefined : join(data, 'backups', randomUUID());
  if (backup) cpSync(file, backup);
  try {
    await editFile(
      file,
      (text) => (task.kind === 'write' ? task.text : text?.replaceAll('\r\n', '\n')),
      task.kind === 'write' ? {} : { mode: task.mode },
    );
  } catch (error) {
    if (backup) rmSync(backup);
    throw error;
  }
  return { code: 0, undo: [{ kind: 'restore', path: file, stamp: stampOf(file), backup }] };
}

/** Tells whether a file or a link is still the one that Skillbar left. */
export function stampOf(path: string): string | undefined {
  return (
    attempt(() => readlinkSync(path)) ??
    attempt(() => createHash('sha256').update(readFileSync(path)).digest('hex'))
  );
}

function restore({ path, stamp, backup }: RestoreTask): Text | undefined {
  const isThere = (file: string): boolean => attempt(() => lstatSync(file)) !== undefined;
  const earlier = backup && isThere(backup) ? backup : undefined;
  if ((stamp && isThere(path) && stampOf(path) !== stamp) || earlier !== backup)
    return sentences(
      msg('install.changedSince', { path }),
      earlier && msg('install.earlierCopy', { path: earlier }),
    );
  rmSync(path, { recursive: true, force: true });
  if (!earlier) return undefined;
  // A rename does not cross file systems.
  cpSync(earlier, path, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  rmSync(earlier, { recursive: true });
  return undefined;
}
