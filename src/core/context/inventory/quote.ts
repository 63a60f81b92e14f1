import { oneLine } from '../../text/plain-text.ts';

// Tag characters and zero-width marks: a model reads them, and the user who reviews the text cannot.
const INVISIBLE = /[\u{e0000}-\u{e007f}\u200b\u2060-\u2064\ufeff]|[\u{e0100}-\u{e01ef}]/gu;
const STAND_INS: Record<string, string> = { '<': '‹', '>': '›', '"': "'", '`': "'", '\\': '/' };
const BARE_NAME = /^[\p{L}\p{N}@._][\p{L}\p{M}\p{N}@._/+:-]{0,99}$/u;
const FEW_WORDS = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._]*(?: [\p{L}\p{N}][\p{L}\p{M}\p{N}._]*){1,2}$/u;

/** A stranger's text on one line, with nothing that could close a quote, a code span or an agent's own tags. */
export function defuse(text: string, max: number): string {
  return oneLine(text.replace(INVISIBLE, ''), max).replace(/[<>"`\\]/g, (mark) => STAND_INS[mark] ?? '');
}

/** A skill's name as an item of a list. */
export function nameLabel(name: string): string {
  return BARE_NAME.test(name) ? name : `"${defuse(name, 64)}"`;
}

/** A dependency's name, which stands next to a fix. One that could be a command is withheld. */
export function needLabel(name: string): string {
  if (BARE_NAME.test(name.replace(/^~\//, '').replace(/\[[\w,-]+\]$/, ''))) return name;
  return name.length <= 40 && FEW_WORDS.test(name) ? `"${name}"` : '(name withheld)';
}

/** A `skillbar` command for a skill, without a name that no shell could be trusted with. */
export function commandFor(command: string, name: string): string {
  if (BARE_NAME.test(name)) return `skillbar ${command} ${name}`;
  return `skillbar ${command}${/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,63}$/u.test(name) ? ` '${name}'` : ''}`;
}

/** A path, exact unless it holds marks that could break out of the text. */
export function pathLabel(path: string): string {
  return `"${path
    .split('\\')
    .map((part) => defuse(part, 300))
    .join('\\')}"`;
}
