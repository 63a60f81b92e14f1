import { chmodSync, cpSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realPathOf, statOf } from '../../files/disk.ts';
import { editBytes, replaceFile } from '../../files/edit-file.ts';
import { launcherFiles } from '../../host/launchers.ts';
import { editUserPath } from '../../host/registry.ts';
import type { FileTask, PathTask } from '../plan.ts';
import { identityOf, type LineEffect } from './effect.ts';
import { listChanges, pathFixOf, type Recording } from './journal.ts';
import { appendLine, lineEffect } from './lines.ts';
import { contentStamp, entryAt, hashOf } from './stamps.ts';
import { moveFile } from './trees.ts';

// Skillbar's own changes to files. Each tells the journal first.

type Log = (text: string) => void;

/** Makes `link` start `file`. What is there already is kept under another name. */
export async function linkCommand(
  recording: Recording,
  file: string,
  link: string,
  log: Log,
  asLauncher = false,
): Promise<void> {
  const { os } = recording.context.host;
  // A symlink takes a privilege on Windows.
  const files: { file: string; text?: string }[] =
    asLauncher || (os === 'win32' && !statOf(file)?.isDirectory())
      ? launcherFiles(link.replace(/\.(exe|cmd|bat)$/i, ''), { argv: [file] }, os)
      : [{ file: link }];
  for (const { file: path, text } of files) {
    const stamp = text === undefined ? file : hashOf(text);
    if (contentStamp(path) === stamp) continue;
    await makeRoom(recording, path, stamp, log);
    if (text === undefined) symlinkSync(file, path, 'junction');
    else await replaceFile(path, Buffer.from(text), 0o755);
    log(`Linked ${path}`);
  }
}

/** Records that `path` is to have this stamp, and sets aside what is there. */
export async function makeRoom(recording: Recording, path: string, stamp: string, log: Log): Promise<void> {
  const backup = entryAt(path) && `${path}.before-skillbar-${Date.now()}`;
  await recording.add([{ kind: 'file', path, stamp, backup }]);
  mkdirSync(dirname(path), { recursive: true });
  if (!backup) return;
  renameSync(path, backup);
  log(`Moved the old ${path} to ${backup}`);
}

/** Adds a line to the end of a file, once. Returns whether it was lacking. */
export async function addLine(
  recording: Recording,
  path: string,
  line: string,
  purpose: Pick<LineEffect, 'folder' | 'guards'>,
): Promise<boolean> {
  const effect = lineEffect(path, line);
  if (effect) {
    await recording.add([{ ...effect, ...purpose }]);
    await appendLine(effect);
    return true;
  }
  // The line then stays for as long as either change does.
  const identity = identityOf({ kind: 'line', path, line, before: 'whole' });
  const changes = await listChanges(recording.context.session.places);
  const shared = changes.flatMap(({ effects }) => effects).find((each) => identityOf(each) === identity);
  if (shared) await recording.add([shared]);
  return false;
}

/** Returns what it did, in plain words. */
export async function addToPath(recording: Recording, { folder, profile, line }: PathTask): Promise<string> {
  if (profile) {
    const isNew = await addLine(recording, profile, line, { folder });
    return isNew ? `Added to ${profile}: ${line}` : `${profile} has it already`;
  }
  const { session, host } = recording.context;
  if ((await listChanges(session.places)).some((change) => pathFixOf(change)?.folder === folder))
    return 'Your PATH has it already';
  await recording.add([{ kind: 'user-path', folder }]);
  await editUserPath(host.env, (entries) => [folder, ...entries]);
  return `Added ${folder} to your PATH`;
}

export async function repairFile(recording: Recording, task: FileTask): Promise<void> {
  const backups = join(recording.context.session.places.data, 'backups');
  if (task.kind === 'clear') {
    // A link to nothing may lead to a disk that is not there now. No file has an empty stamp.
    const backup = join(backups, recording.open.run);
    await recording.add([{ kind: 'file', path: task.file, stamp: '', backup }], [backups]);
    mkdirSync(backups, { recursive: true });
    return moveFile(task.file, backup);
  }
  const path = realPathOf(task.file);
  if (task.kind === 'mode') {
    await recording.add([{ kind: 'mode', path, was: (statOf(path)?.mode ?? 0) & 0o7777, left: task.mode }]);
    return chmodSync(path, task.mode);
  }
  await editBytes(
    path,
    async (before) => {
      const after =
        task.kind === 'write'
          ? Buffer.from(task.text)
          : before && Buffer.from(before.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
      if (!after || before?.equals(after)) return before;
      const backup = before && join(backups, recording.open.run);
      if (backup) {
        await recording.update({ scratch: [`${backup}.part`] }, [backups]);
        mkdirSync(backups, { recursive: true });
        cpSync(path, `${backup}.part`, { preserveTimestamps: true });
      }
      await recording.add([
        { kind: 'file', path, stamp: hashOf(after), backup, isRepair: backup !== undefined },
      ]);
      if (backup) renameSync(`${backup}.part`, backup);
      return after;
    },
    task.kind === 'write' ? {} : { mode: task.mode },
  );
}
