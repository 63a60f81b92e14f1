import { assertWritable, editBytes } from '../../files/edit-file.ts';
import { attempt } from '../../files/disk.ts';
import { readBytes } from '../../files/read-text.ts';
import { msg } from '../../messages/message.ts';
import type { LineEffect } from './effect.ts';
import { entryAt } from './stamps.ts';

// A profile is read as Latin-1, in which every byte comes back as it was, whatever the file's real encoding.

/** The effect of adding this line to the end of a file. Undefined when the file has it. */
export function lineEffect(path: string, line: string): LineEffect | undefined {
  if (hasLine(path, line)) return undefined;
  const text = latin1Of(path);
  const before = text === undefined ? 'absent' : /[^\n]$/.test(text) ? 'unterminated' : 'whole';
  return { kind: 'line', path, line, before };
}

export function hasLine(path: string, line: string): boolean {
  return (latin1Of(path) ?? '').split('\n').some((each) => each.trimEnd() === asBytes(line));
}

export function appendLine({ path, line, before }: LineEffect): Promise<void> {
  // A tool such as Home Manager keeps a profile read-only for good.
  if (before !== 'absent') assertWritable(path, msg('context.addLineYourself', { line }));
  return editBytes(
    path,
    (bytes = Buffer.alloc(0)) =>
      Buffer.concat([bytes, Buffer.from(`${/[^\n]$/.test(bytes.toString('latin1')) ? '\n' : ''}${line}\n`)]),
    before === 'absent' ? { mode: 0o644 } : {},
  );
}

export function removeLine({ path, line, before }: LineEffect): Promise<void> {
  return editBytes(path, (bytes) => {
    const text = bytes?.toString('latin1') ?? '';
    const ours = asBytes(line);
    const isLast = before === 'unterminated' && text.endsWith(`\n${ours}\n`);
    const rest = isLast
      ? text.slice(0, -ours.length - 2)
      : text
          .split(/(?<=\n)/)
          .filter((each) => each.trimEnd() !== ours)
          .join('');
    if (rest === text) return bytes;
    return rest === '' && before === 'absent' && entryAt(path)?.isFile()
      ? undefined
      : Buffer.from(rest, 'latin1');
  });
}

function latin1Of(path: string): string | undefined {
  return attempt(() => readBytes(path))?.toString('latin1');
}

function asBytes(line: string): string {
  return Buffer.from(line).toString('latin1');
}
