import { stripVTControlCharacters } from 'node:util';

// Control characters but tab and newline, and the marks that reorder text on screen.
// oxlint-disable-next-line no-control-regex
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** A stranger's text, safe to print: it cannot move the cursor, set a title or hide what follows. */
export function plainText(text: string): string {
  return text.search(UNPRINTABLE) === -1 ? text : stripVTControlCharacters(text).replace(UNPRINTABLE, '');
}

/** As `plainText`, on one line of at most `max` characters. */
export function oneLine(text: string, max = Infinity): string {
  const line = plainText(text)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  return line.length <= max
    ? line
    : `${line.slice(0, Math.max(0, max - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A copy in memory of its own: a slice of a string keeps all of it alive. */
export function detached(text: string): string {
  // V8 copies shorter slices by itself, and slicing a joined string flattens it into a new one.
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
