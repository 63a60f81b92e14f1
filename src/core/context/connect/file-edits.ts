import { accessSync, constants, existsSync, lstatSync } from 'node:fs';
import { isAsWritten, OWN_MARK, sealed, unsealed } from './own-files.ts';
import { msg, type Text } from '../../messages/message.ts';
import { codeOf, messageOf, SkillbarError } from '../../messages/errors.ts';
import { readText } from '../../files/read-text.ts';
import { JsonFault, parseDocument, type JsonDocument } from '../../files/json-document.ts';
import type { OwnFile, SettingsFile } from './route.ts';

export type Action = 'connect' | 'disconnect';

/** A file's whole text before and after; undefined where there is no file. It may hold the user's secrets. */
export interface FileEdit {
  path: string;
  purpose: 'settings' | OwnFile['purpose'];
  before?: string;
  after?: string;
  /** What becomes of the copy beside a settings file. */
  backup?: 'write' | 'remove';
}

export function backupPath(path: string): string {
  return `${path}.skillbar-backup`;
}

export function settingsEdit(file: SettingsFile, action: Action): FileEdit {
  const before = readWhole(file.path);
  const edit: FileEdit = { path: file.path, purpose: 'settings', before, after: before };
  return withFaults(file.path, () => {
    const document = documentOf(file, before);
    const without = file.remove(document);
    const changed = action === 'connect' ? file.add(document) : without;
    if (changed === document) return edit;
    if (before !== undefined) assertWritable(file.path);

    const original = without === document ? undefined : originalOf(file, without.text);
    if (!original)
      return { ...edit, after: changed.text, backup: before === undefined ? undefined : 'write' };
    if (action === 'connect') return { ...edit, after: changed.text };
    return { ...edit, after: original.text, backup: original.text === undefined ? undefined : 'remove' };
  });
}

/** No edit for a file that is the user's own, or that the user has edited since Skillbar wrote it. */
export function ownFileEdit(
  { path, purpose, content }: OwnFile,
  action: Action,
): FileEdit | 'theirs' | 'edited' {
  const before = readWhole(path);
  if (before !== undefined && !isAsWritten(before)) return before.includes(OWN_MARK) ? 'edited' : 'theirs';
  const wanted = before !== undefined && unsealed(before) === content ? before : sealed(content);
  return { path, purpose, before, after: action === 'connect' ? wanted : undefined };
}

export function readSettings(file: SettingsFile): JsonDocument {
  return withFaults(file.path, () => documentOf(file, readWhole(file.path)));
}

/**
 * What the file was before it was connected (the backup, or no file at all), if the user has not changed it since.
 * Putting that back undoes more exactly than taking the entry out, which cannot know which empty lists were there.
 */
function originalOf(file: SettingsFile, without: string): { text?: string } | undefined {
  const backup = readWhole(backupPath(file.path));
  const leadsHere = (text: string | undefined): boolean => {
    try {
      const document = documentOf(file, text);
      return file.remove(document) === document && file.remove(file.add(document)).text === without;
    } catch {
      return false;
    }
  };
  if (backup !== undefined) return leadsHere(backup) ? { text: backup } : undefined;
  return leadsHere(undefined) && !lstatSync(file.path).isSymbolicLink() ? {} : undefined;
}

function documentOf({ blank, syntax }: SettingsFile, text = ''): JsonDocument {
  const isBlank = /^(?:\s|\/\/.*(?:\r?\n|$)|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/.test(text);
  return parseDocument(isBlank ? `${text.trim() && `${text.trimEnd()}\n`}${blank}` : text, syntax);
}

function readWhole(path: string): string | undefined {
  try {
    const { text, clean } = readText(path);
    if (clean) return text;
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw unreadable(path, messageOf(error));
    if (!existsSync(path) && lstatSync(path, { throwIfNoEntry: false }))
      throw unreadable(path, msg('context.brokenLink'));
    return undefined;
  }
  throw unreadable(path, msg('context.notUtf8'));
}

// Replacing a file takes only a writable folder, and would pass over a file that was made read-only on purpose.
function assertWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch {
    throw new SkillbarError(
      'ERR_WRITE_FAILED',
      msg('context.readOnly', { path }),
      msg('context.makeFileWritable'),
    );
  }
}

/** Turns a fault in the file's JSON into an error that names the file and the line. */
export function withFaults<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof JsonFault ? unreadable(`${path}:${error.line}`, error.text) : error;
  }
}

function unreadable(where: string, why: Text): SkillbarError {
  return new SkillbarError(
    'ERR_AGENT_CONFIG_INVALID',
    msg('context.cannotUse', { where, why }),
    msg('context.repair'),
  );
}
