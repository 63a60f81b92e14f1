import { diffWordsWithSpace } from 'diff';
import { filledPaths } from '../../files/json-edit.ts';
import type { Splice, TextEffect } from './effect.ts';
import { hashOf } from './stamps.ts';

/** It holds only what the edit takes out of the text, and nothing of the rest. Undefined is no file. */
export function textEffect(path: string, before: string | undefined, after: string | undefined): TextEffect {
  const stamp = after === undefined ? undefined : hashOf(after);
  if (before === undefined) return { kind: 'text', path, stamp };
  const splices: Splice[] = [];
  let at = 0;
  for (const { value, added, removed } of diffWordsWithSpace(after ?? '', before)) {
    if (added || removed) splices.push(added ? [at, 0, value] : [at, value.length, '']);
    if (!added) at += value.length;
  }
  return { kind: 'text', path, stamp, splices, keeps: filledPaths(before, after) };
}

/** The text from before the edit, if this is still the one that the edit left. Otherwise it is returned as it is. */
export function textBefore({ stamp, splices }: TextEffect, text: string | undefined): string | undefined {
  if ((text === undefined ? undefined : hashOf(text)) !== stamp) return text;
  return splices?.reduceRight(
    (rest, [at, length, put]) => rest.slice(0, at) + put + rest.slice(at + length),
    text ?? '',
  );
}
