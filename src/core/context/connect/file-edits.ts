import { existsSync, lstatSync } from 'node:fs';
import { isAsWritten, OWN_MARK, sealed, unsealed } from './own-files.ts';
import { msg, type Text } from '../../messages/message.ts';
import { codeOf, messageOf, SkillbarError } from '../../messages/errors.ts';
import { assertWritable } from '../../files/edit-file.ts';
import { readText } from '../../files/read-text.ts';
import { JsonFault, parseDocument, type JsonDocument } from '../../files/json-document.ts';
import type { TextEffect } from '../../install/journal/effect.ts';
import { textBefore } from '../../install/journal/text-edits.ts';
import type { OwnFile, SettingsFile } from './route.ts';

export type Action = 'connect' | 'disconnect';

/** A file's whole text before and after; undefined where there is no file. It may hold the user's secrets. */
export interface FileEdit {
  path: string;
  purpose: 'settings' | OwnFile['purpose'];
  before?: string;
  after?: string;
}

/** `recorded` are the edits that connected it, by which a disconnect gives back every byte of a file that is unchanged since. */
export function settingsEdit(file: SettingsFile, action: Action, recorded: readonly TextEffect[]): FileEdit {
  const before = readWhole(file.path);
  const edit: FileEdit = { path: file.path, purpose: 'settings', before, after: before };
  return withFaults(file.path, () => {
    const document = documentOf(file, before);
    const changed = action === 'connect' ? file.add(document) : file.remove(document);
    if (changed === document) return edit;
    if (before !== undefined) assertWritable(file.path);
    if (action === 'connect' || before === undefined) return { ...edit, after: changed.text };

    const own = recorded.filter(({ path }) => path === file.path);
    const earlier = own.reduceRight<string | undefined>((text, effect) => textBefore(effect, text), before);
    const wasAbsent = earlier === undefined || (!own[0]?.splices && leadsTo(file, undefined, before));
    if (wasAbsent)
      return { ...edit, after: lstatSync(file.path).isSymbolicLink() ? changed.text : undefined };
    const restored = { ...documentOf(file, earlier), keeps: own.flatMap(({ keeps = [] }) => keeps) };
    const without = file.remove(restored);
    return { ...edit, after: without === restored ? earlier : without.text };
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

/** Whether `text` is what connecting made of `original`, with nothing of the user's since. Undefined is no file. */
export function leadsTo(file: SettingsFile, original: string | undefined, text: string): boolean {
  try {
    const document = documentOf(file, original);
    const without = file.remove(documentOf(file, text)).text;
    return file.remove(document) === document && file.remove(file.add(document)).text === without;
  } catch {
    return false;
  }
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
