import { chmodSync, rmSync } from 'node:fs';
import { hasAnyKey, isBlank, keyIn, withKey } from '../../agents/formats/key-files.ts';
import { statOf, textOf } from '../../files/disk.ts';
import { editFile } from '../../files/edit-file.ts';
import { nodeAt, parseDocument, scalarAt } from '../../files/json-document.ts';
import { removeValue, setValue } from '../../files/json-edit.ts';
import { editUserPath } from '../../host/registry.ts';
import type { ScanContext } from '../../host/session.ts';
import { commaList, msg, sentences, type Text } from '../../messages/message.ts';
import { distinct } from '../../messages/speaker.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { oneLine } from '../../text/plain-text.ts';
import { editServicePath } from '../service-path.ts';
import { identityOf, type Effect, type FileEffect, type KeyEffect } from './effect.ts';
import type { Change } from './journal.ts';
import { hasLine, removeLine } from './lines.ts';
import { contentStamp, entryAt, hasKeyStamp } from './stamps.ts';
import { textBefore } from './text-edits.ts';
import { moveFile, removeTree } from './trees.ts';

type Context = Pick<ScanContext, 'session' | 'host'>;

const MAX_NAMED = 5;

/**
 * Takes back, last first, each effect that is still as Skillbar left it and that none of the `others` shares.
 * Packages are left to their manager's job. Returns what it kept, in words.
 */
export async function undoEffects(context: Context, effects: Effect[], others: Change[]): Promise<Text[]> {
  const theirs = others.flatMap((other) => other.effects);
  const kept: Text[] = [];
  const own = ownEffects(effects, others).toReversed();
  // A key goes before the lines that guard its file.
  for (const effect of own.sort((a, b) => Number(b.kind === 'key') - Number(a.kind === 'key'))) {
    const remark = await undoEffect(context, effect, theirs);
    if (remark) kept.push(remark);
  }
  return distinct(kept);
}

export function ownEffects(effects: Effect[], others: Change[]): Effect[] {
  const shared = new Set(others.flatMap((other) => other.effects.map(identityOf)));
  return effects.filter((effect) => effect.kind === 'key' || !shared.has(identityOf(effect)));
}

/** The files that taking these effects back would write. */
export function filesOf(effects: Effect[]): string[] {
  return effects.flatMap((effect) => ('path' in effect && effect.kind !== 'tree' ? effect.path : []));
}

/** The first few of some names. */
export function someOf(all: string[]): Text {
  const names = commaList(all.slice(0, MAX_NAMED).map((name) => oneLine(name, 120)));
  return all.length > MAX_NAMED ? msg('undo.andMore', { names, count: all.length - MAX_NAMED }) : names;
}

/** Whether its file still has the value that Skillbar wrote. */
export function holdsKey({ path, syntax, name, stamp }: KeyEffect, text = textOf(path) ?? ''): boolean {
  return hasKeyStamp(keyIn(syntax, text, name), stamp);
}

/** Takes the key out, whoever wrote it. */
export function withoutKey(
  { path, syntax, name, made, was, keeps }: KeyEffect,
  text: string,
): string | undefined {
  const left = withKey({ path, syntax, keeps }, text, name, was);
  // Removing a link would leave the key in the file that it leads to.
  return made && isBlank(left) && entryAt(path)?.isFile() ? undefined : left;
}

async function undoEffect(
  { host, session }: Context,
  effect: Effect,
  theirs: Effect[],
): Promise<Text | undefined> {
  const short = (path: string): string => abbreviateHome(path, host.home);
  if (effect.kind === 'command' || effect.kind === 'packages') return undefined;
  if (effect.kind === 'file') return undoFile(effect, theirs, short);
  if (effect.kind === 'tree') {
    const files = await removeTree(session.places, effect);
    return files.length > 0 ? msg('undo.keptFiles', { files: someOf(files.map(short)) }) : undefined;
  }
  if (effect.kind === 'user-path') {
    // The first alone: a later one was there before.
    await editUserPath(host.env, (entries) =>
      entries.filter((_entry, at) => at !== entries.indexOf(effect.folder)),
    );
    return undefined;
  }

  const { path } = effect;
  const stats = statOf(path);
  const isRemoval = effect.kind === 'text' && !effect.stamp;
  if (!stats?.isFile() && !isRemoval) return undefined;
  let kept: Text | undefined;
  switch (effect.kind) {
    case 'mode': {
      const mode = (stats?.mode ?? 0) & 0o7777;
      if (mode === (effect.left ?? mode)) chmodSync(path, effect.was);
      else if (mode !== effect.was) kept = msg('undo.changedSince', { path: short(path) });
      break;
    }
    case 'text':
      // A file that could not be written then cannot be locked now.
      if (textBefore(effect, textOf(path)) !== textOf(path))
        await editFile(path, (text) => textBefore(effect, text));
      break;
    case 'line':
      if (!hasLine(path, effect.line)) break;
      if (effect.guards && hasAnyKey(effect.guards.syntax, textOf(effect.guards.path) ?? ''))
        kept = msg('undo.keptLine', { file: short(path), guarded: short(effect.guards.path) });
      else await removeLine(effect);
      break;
    case 'service-path':
      await editServicePath({ kind: 'service-path', file: path, folder: effect.folder });
      break;
    case 'setting':
      await editFile(path, (text = '') => {
        const document = parseDocument(text.trim() ? text : '{}', 'json5');
        if (!nodeAt(document, effect.keys) || scalarAt(document, effect.keys) !== true) return text;
        return (
          effect.was === false ? setValue(document, effect.keys, false) : removeValue(document, effect.keys)
        ).text;
      });
      break;
    case 'key':
      await editFile(path, (text = '') => {
        const isOurs = holdsKey(effect, text);
        if (isOurs && !effect.replaced) return withoutKey(effect, text);
        if (keyIn(effect.syntax, text, effect.name) !== undefined)
          kept = msg(isOurs ? 'undo.keptReplacedKey' : 'undo.keptKey', {
            name: effect.name,
            file: short(path),
          });
        return text;
      });
  }
  return kept;
}

function undoFile(effect: FileEffect, theirs: Effect[], short: (path: string) => string): Text | undefined {
  const { stamp, backup, isRepair } = effect;
  // A later change may have set this one's file aside.
  const path =
    theirs
      .flatMap((other) => (other.kind === 'file' && other.path === effect.path ? (other.backup ?? []) : []))
      .find((aside) => stamp !== undefined && contentStamp(aside) === stamp) ?? effect.path;
  const now = contentStamp(path);
  const earlier = backup && entryAt(backup) ? backup : undefined;
  if (isRepair && earlier && (!entryAt(path) || now === contentStamp(earlier))) {
    rmSync(earlier);
    return undefined;
  }
  const isOurs = !entryAt(path) || stamp === undefined || now === stamp;
  if (!isOurs || (isRepair && !earlier && now)) {
    return sentences(
      msg('undo.changedSince', { path: short(path) }),
      earlier && msg('undo.earlierCopy', { path: short(earlier) }),
    );
  }
  // A folder cannot be renamed over a link.
  if (entryAt(path) && (!earlier || entryAt(earlier)?.isDirectory())) rmSync(path);
  if (earlier) moveFile(earlier, path);
  return undefined;
}
