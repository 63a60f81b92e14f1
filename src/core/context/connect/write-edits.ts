import { rmdirSync, rmSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { msg } from '../../messages/message.ts';
import { messageOf, SkillbarError } from '../../messages/errors.ts';
import { editFile } from '../../files/edit-file.ts';
import { backupPath, type FileEdit } from './file-edits.ts';

/** Writes every edit, or takes back those that were written. Folders left empty below `home` are removed. */
export async function writeEdits(edits: readonly FileEdit[], home: string): Promise<void> {
  const done: FileEdit[] = [];
  try {
    for (const edit of edits) {
      await writeEdit(edit, home);
      done.unshift(edit);
    }
  } catch (error) {
    for (const { path, purpose, before, after } of done) {
      await writeEdit({ path, purpose, before: after, after: before }, home).catch(() => undefined);
    }
    if (error instanceof SkillbarError) throw error;
    throw new SkillbarError('ERR_WRITE_FAILED', messageOf(error), msg('context.checkFolder'));
  }
  for (const { path, backup } of edits) if (backup === 'remove') rmSync(backupPath(path), { force: true });
}

export function fileChanged(path: string): SkillbarError {
  return new SkillbarError('ERR_FILE_CHANGED', msg('context.changed', { path }), msg('context.tryAgain'));
}

async function writeEdit({ path, before, after, backup }: FileEdit, home: string): Promise<void> {
  if (after === undefined) {
    rmSync(path, { force: true });
    removeEmptyFolders(dirname(path), home);
    return;
  }
  await editFile(path, async (text) => {
    if (text !== before) throw fileChanged(path);
    if (backup === 'write' && text !== undefined)
      await editFile(backupPath(path), () => text, { mode: 0o600 });
    return after;
  });
}

function removeEmptyFolders(from: string, home: string): void {
  try {
    for (let folder = from; folder.startsWith(home + sep); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // It holds something else.
  }
}
