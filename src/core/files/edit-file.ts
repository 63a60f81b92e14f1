import { access, constants, mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import stubborn from 'stubborn-fs';
import { codeOf, messageOf, SkillbarError } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { realPathOf, statOf } from './disk.ts';
import { lockFile } from './lock-file.ts';
import { encodeText, readText, type DecodedText } from './read-text.ts';

const RENAME_WAIT_MS = 5000;

/**
 * Replaces a file's text under a lock and in one step, so that neither a crash nor another writer loses any of it.
 * To `edit`, undefined is no file. A symlink, a byte-order mark and the file's mode are kept; a new file gets 600.
 */
export async function editFile(
  path: string,
  edit: (text: string | undefined) => string | undefined | Promise<string | undefined>,
  { mode }: { mode?: number } = {},
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    let lost: Error | undefined;
    const release = await lockFile(path, (error) => (lost = error));
    try {
      const before = readForEditing(path);
      const text = await edit(before?.text);
      if (lost) throw lost;
      if (text === before?.text) return;
      // A rename would get round a file that the user made read-only.
      if (before) await access(path, constants.W_OK);
      if (text === undefined) await rm(path);
      else await replaceFile(path, encodeText({ ...before, text }), mode);
    } finally {
      if (!lost) await release();
    }
  } catch (error) {
    if (error instanceof SkillbarError || codeOf(error) === undefined) throw error;
    throw new SkillbarError(
      'ERR_WRITE_FAILED',
      msg('files.notWritten', { path, cause: messageOf(error) }),
      msg('files.notWritten.next'),
    );
  }
}

/** Undefined when there is no file. Throws for one that an edit would damage. */
export function readForEditing(path: string): DecodedText | undefined {
  try {
    const decoded = readText(path);
    if (decoded.clean) return decoded;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
  throw new SkillbarError('ERR_WRITE_FAILED', msg('files.notUtf8', { path }), msg('files.notUtf8.next'));
}

/** The new file always has the same name, so what a killed writer left goes with the next write. */
export async function replaceFile(path: string, bytes: Buffer, mode?: number): Promise<void> {
  const [target, old] = [realPathOf(path), statOf(path)];
  const temporary = `${target}.skillbar-new`;
  await rm(temporary, { force: true });
  const file = await open(temporary, 'wx', 0o600);
  try {
    await file.writeFile(bytes);
    // Only root may give a file away, and only root would otherwise take it.
    if (old) await file.chown(old.uid, old.gid).catch(() => undefined);
    await file.chmod(mode ?? old?.mode ?? 0o600);
    await file.sync();
    await file.close();
    // On Windows a rename fails for as long as a virus scanner holds either file.
    await stubborn.retry.rename({ timeout: RENAME_WAIT_MS, interval: 100 })(temporary, target);
  } finally {
    await file.close();
    await rm(temporary, { force: true });
  }
}
