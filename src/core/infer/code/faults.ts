import { isScript, isSure, locator, type Code, type Notes } from '../notes/notes.ts';
import type { Node, Tree } from './tree.ts';

// What a failed download or a copy from a chat leaves in a script's place.
const NO_CODE = /^(?:<!DOCTYPE html|<html|404: Not Found|version https:\/\/git-lfs|```)/i;

/** Notes a script whose text keeps it from starting on any machine. `python2` is a statement that only Python 2 takes. */
export function noteFault(tree: Tree, code: Code, notes: Notes, python2?: Node): void {
  const { file, text, line, role, interpreter } = code;
  if (!isSure(role) || line > 1 || !(isScript(file, notes) || text.startsWith('#!'))) return;
  const marker = /^>{7} /m.test(text) ? text.search(/^<{7} /m) : -1;
  const isQuoted = ({ type, from, text: own }: Node): boolean =>
    /^(?:String|HereDoc\w*|Command)$/.test(type) && from < marker && from + own.length > marker;
  const [fault, offset] = NO_CODE.test(text)
    ? (['no-code', 0] as const)
    : marker !== -1 && !tree.nodes.some(isQuoted)
      ? (['conflict', marker] as const)
      : python2 && !interpreter?.startsWith('python2')
        ? (['python2', python2.from] as const)
        : [];
  if (fault)
    notes.fileChecks.push({
      kind: 'file',
      name: file,
      fault,
      required: true,
      origin: 'inferred',
      evidence: [locator(code)(offset)],
    });
}
