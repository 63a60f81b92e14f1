import { tokenize } from '@humanwhocodes/momoa';
import { structuredPatch } from 'diff';
import { plainText } from '../../text/plain-text.ts';

// No key with a digit, and none this long, is shown: a token or an address can be a key too.
const PLAIN_KEY = /^["']?[$A-Za-z_][A-Za-z_.-]{0,27}["']?$/;

/** A unified diff, without the file's header. An absent file is undefined. */
export function diffOf(before: string | undefined, after: string | undefined): string {
  const { hunks } = structuredPatch('', '', before ?? '', after ?? '', '', '', { context: 2 });
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines.filter((line) => !line.startsWith('\\')),
  ]);
  return plainText(lines.join('\n'));
}

/**
 * The text with `…` for every comment, string and number but Skillbar's own. A changed line needs this as much as a
 * context line: it gains a comma, or is the whole of a one-line file.
 */
export function masked(text: string | undefined, isOurs: (source: string) => boolean): string | undefined {
  if (!text?.trim()) return text;
  const source = text.replace(/^\ufeff/, '');
  const tokens = tokenize(source, { mode: 'json5' });
  let from = 0;
  const parts = tokens.map(({ type, loc }, index) => {
    const gap = source.slice(from, loc.start.offset);
    const word = source.slice(loc.start.offset, (from = loc.end.offset));
    const isKey = tokens[index + 1]?.type === 'Colon';
    if (type === 'LineComment') return `${gap}// …`;
    if (type === 'BlockComment') return `${gap}/* …${'\n'.repeat(loc.end.line - loc.start.line)} */`;
    if (type !== 'String' && type !== 'Number' && type !== 'Identifier') return gap + word;
    if (isKey ? PLAIN_KEY.test(word) : isOurs(word)) return gap + word;
    return gap + (type === 'String' ? '"…"' : '…');
  });
  return parts.join('') + source.slice(from);
}
