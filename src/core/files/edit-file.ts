import { isUtf8 } from 'node:buffer';
import { access, constants, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, messageOf, SkillbarError } from '../messages/errors.ts';
import { lockFile } from './lock-file.ts';

/**
 * Replaces a file's text under a lock and in one step, so that neither a crash nor another writer loses any of it.
 * `edit` gets undefined when there is no file yet. A symlink, and the file's mode, are kept.
 */
export async function editFile(
  path: string,
  edit: (text: string | undefined) => string | Promise<string>,
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    let lost: Error | undefined;
    const release = await lockFile(path, (error) => (lost = error));
    try {
      const before = await readIfPresent(path);
      const after = await edit(before);
      if (lost) throw lost;
      if (after !== before) await replace(path, after, before === undefined);
    } finally {
      if (!lost) await release();
    }
  } catch (error) {
    if (error instanceof SkillbarError || codeOf(error) === undefined) throw error;
    throw new SkillbarError(
      'ERR_WRITE_FAILED',
      `Could not write ${path}: ${messageOf(error)}`,
      'The file is as it was. Check that its folder is writable and that the disk has room, then try again.',
    );
  }
}

async function replace(path: string, text: string, isNew: boolean): Promise<void> {
  // A rename would get round a file that the user made read-only.
  if (!isNew) await access(path, constants.W_OK);
  await writeFileAtomic(path, text, {
    ...(isNew ? { mode: 0o600 } : {}),
    // On a full disk the library takes a short write for a whole one. This write fails instead, or reserves the room.
    // oxlint-disable-next-line typescript/no-misused-promises -- it is awaited, though its type does not say so
    tmpfileCreated: (temporary) => writeFile(temporary, text),
  });
}

async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    const bytes = await readFile(path);
    if (isUtf8(bytes)) return bytes.toString('utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
  throw new SkillbarError(
    'ERR_WRITE_FAILED',
    `${path} is not UTF-8, so rewriting it would damage its text.`,
    'Save it as UTF-8, then try again. It has not been changed.',
  );
}
