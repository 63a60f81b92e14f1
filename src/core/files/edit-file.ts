import { accessSync, constants, lstatSync } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import stubborn from 'stubborn-fs';
import { codeOf, messageOf, SkillbarError } from '../messages/errors.ts';
import { msg, type Text } from '../messages/message.ts';
import { realPathOf, statOf } from './disk.ts';
import { lockFile } from './lock-file.ts';
import { decodeText, encodeText, readBytes, type DecodedText } from './read-text.ts';

const RENAME_WAIT_MS = 5000;
// The list of a large download's files is the longest that is edited.
const MAX_BYTES = 64 * 1024 * 1024;

type Edit<Content> = (content: Content | undefined) => Content | undefined | Promise<Content | undefined>;

/**
 * Replaces a file's text under a lock and in one step, so that neither a crash nor another writer loses any of it.
 * To `edit`, undefined is no file. A symlink, a byte-order mark and the file's mode are kept; a new file gets 600.
 */
export function editFile(path: string, edit: Edit<string>, options: { mode?: number } = {}): Promise<void> {
  return editBytes(
    path,
    async (bytes) => {
      const before = bytes && decodeForEditing(path, bytes);
      const text = await edit(before?.text);
      if (text === before?.text) return bytes;
      return text === undefined ? undefined : encodeText({ ...before, text });
    },
    options,
  );
}

/** As `editFile`, for a file in any encoding. */
export async function editBytes(
  path: string,
  edit: Edit<Buffer>,
  { mode }: { mode?: number } = {},
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    let lost: Error | undefined;
    const release = await lockFile(path, (error) => (lost = error));
    try {
      await rm(temporaryOf(path), { force: true });
      const before = bytesForEditing(path);
      const after = await edit(before);
      if (lost) throw lost;
      if (after === before) return;
      if (before) assertWritable(path);
      if (after === undefined) await rm(path);
      else await replaceFile(path, after, mode);
    } finally {
      if (!lost) await release();
    }
  } catch (error) {
    throw notWritten(path, error);
  }
}

/** A rename takes only a writable folder, and would get round a file that was made read-only on purpose. */
export function assertWritable(path: string, next: Text = msg('context.makeFileWritable')): void {
  try {
    accessSync(path, constants.W_OK);
  } catch {
    throw new SkillbarError('ERR_WRITE_FAILED', msg('context.readOnly', { path }), next);
  }
}

/** Undefined when there is no file. Throws for one that an edit would damage. */
export function readForEditing(path: string): DecodedText | undefined {
  const bytes = bytesForEditing(path);
  return bytes && decodeForEditing(path, bytes);
}

/** Removes the lock and the half-written copy that a killed writer left beside a file. */
export async function clearLeftovers(path: string): Promise<void> {
  if (!statOf(temporaryOf(path))?.isFile() && !statOf(`${path}.lock`)?.isDirectory()) return;
  const release = await lockFile(path, () => undefined);
  await rm(temporaryOf(path), { force: true }).finally(release);
}

function bytesForEditing(path: string): Buffer | undefined {
  try {
    return readBytes(path, MAX_BYTES);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw notWritten(path, error);
  }
  // Writing would replace the link, whose target may be on a disk that is not there now.
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  throw new SkillbarError(
    'ERR_WRITE_FAILED',
    msg('undo.danglingLink', { path }),
    msg('undo.danglingLink.next'),
  );
}

function decodeForEditing(path: string, bytes: Buffer): DecodedText {
  const decoded = decodeText(bytes);
  if (decoded.clean) return decoded;
  throw new SkillbarError('ERR_WRITE_FAILED', msg('files.notUtf8', { path }), msg('files.notUtf8.next'));
}

function notWritten(path: string, error: unknown): unknown {
  if (error instanceof SkillbarError || codeOf(error) === undefined) return error;
  const cause = msg('files.notWritten', { path, cause: messageOf(error) });
  return new SkillbarError('ERR_WRITE_FAILED', cause, msg('files.notWritten.next'));
}

function temporaryOf(path: string): string {
  return `${realPathOf(path)}.skillbar-new`;
}

/** The new file always has the same name, so what a killed writer left goes with the next write. */
export async function replaceFile(path: string, bytes: Buffer, mode?: number): Promise<void> {
  const [target, old] = [realPathOf(path), statOf(path)];
  const temporary = temporaryOf(path);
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
