import { posix } from 'node:path';
import { isProgram, isWeak, locator, type Code, type Notes, type Role } from '../notes.ts';
import { distributionOf, HOSTED_MODULES, STANDARD_MODULES } from '../vocabulary/python.ts';
import { readSubprocesses } from './subprocesses.ts';
import { readVariableReads } from './variable-reads.ts';

const IMPORT =
  /(?:^([ \t]*)|; *)(?:from +([\w.]+) +import +\(?\s*(\w+(?:, *\w+)*|\*)|import +([\w.]+(?: +as +\w+)?(?: *, *[\w.]+(?: +as +\w+)?)*)(?= *(?:$|[;#])))/gm;
// Functions that every run of a script goes through.
const STARTS = /\bdef (?:main|__init__|\w*client|_?(?:check|ensure)_dep)/;
const STOPS = /\bexit\(|\braise\b|SystemExit|\b(?:die|fail)\(|return [1-9]|"error"/;
const LONG_STRING = /("""|''')[^]*?\1/g;

/** Notes what Python source imports, starts and reads. Returns the skill's own files that it imports. */
export function readPython(source: Code, notes: Notes): string[] {
  const code = {
    ...source,
    text: source.text.replace(LONG_STRING, (string) => string.replace(/[^\n]+/g, '')),
  };
  const locate = locator(code);
  let lines: string[] | undefined;
  const extendsPath = code.text.includes('sys.path');
  const own: string[] = [];

  for (const { 1: indent, 2: from, 3: names = '', 4: list = '', index } of code.text.matchAll(IMPORT)) {
    const at = locate(index);
    const members = names.split(/, */);
    for (const module of from === undefined
      ? list.split(/ *, */).map((item) => item.split(' ')[0] ?? '')
      : [from]) {
      const [top = ''] = module.split('.');
      if (STANDARD_MODULES.has(top) || HOSTED_MODULES.has(top) || top.startsWith('_')) continue;
      const files = ownModules(module, members, code.file, notes);
      if (files) {
        own.push(...files);
        continue;
      }
      const name = distributionOf(from === undefined ? module : `${module}.${members[0]}`);
      const isFamiliar =
        notes.catalog.isPythonPackage(name) || name !== top.toLowerCase().replaceAll('_', '-');
      if (!isFamiliar && !isProgram(code) && !notes.sightings.some((seen) => seen.name === name)) continue;
      let role =
        indent && !isWeak(code.role)
          ? nestedRole((lines ??= code.text.split('\n')), at.line - code.line, code)
          : code.role;
      // A module that is found through sys.path lies somewhere near, and is not on PyPI.
      if (!isFamiliar && (extendsPath || /^(?:scripts|src|lib|utils|config|common|core|app)$/i.test(top)))
        role = 'mention';
      // Many distributions share these, and the rest of the name did not tell which.
      if (name === 'google' || name === 'azure') continue;
      notes.sightings.push({ kind: 'python', name, role, at, example: code.example });
    }
  }
  for (const [, name = ''] of code.text.matchAll(/add_parser\(\s*["']([\w-]+)/g)) notes.subcommands.add(name);
  if (code.role !== 'sample') readSubprocesses(code, 'python', notes);
  if (code.role !== 'sample') readVariableReads(code, notes);
  return own;
}

/** Undefined when the module is not the skill's own. */
function ownModules(
  module: string,
  members: string[],
  importer: string,
  { files }: Notes,
): string[] | undefined {
  // A script that is named after the package that it wraps does not import itself.
  const others = files.listed.filter((file) => file !== importer && file.endsWith('.py'));
  if (others.length === 0 && files.listed.length > 0) return module.startsWith('.') ? [] : undefined;
  const stem = module.replace(/^\.+/, '').replaceAll('.', '/');
  const ends = [
    `/${stem}.py`,
    `/${stem}/__init__.py`,
    ...members.map((member) => posix.join('/', stem, `${member}.py`)),
  ];
  const [top = ''] = stem.split('/');
  if (
    module.startsWith('.') ||
    others.some((file) => `/${file}`.includes(`/${top}/`) || `/${file}`.endsWith(`/${top}.py`))
  )
    return others.filter((file) => ends.some((end) => `/${file}`.endsWith(end)));
  const sibling = posix.join(posix.dirname(importer), `${top}.py`);
  return files.listed.length === 0 && sibling !== importer && files.exists(sibling) ? [sibling] : undefined;
}

/** Looks at the blocks around an indented import. */
function nestedRole(lines: string[], index: number, { role: plain, text }: Code): Role {
  let depth = indentOf(lines[index] ?? '');
  for (let above = index - 1; above >= Math.max(0, index - 300) && depth > 0; above--) {
    const line = lines[above] ?? '';
    if (indentOf(line) >= depth || /^\s*(?:$|[#)])/.test(line)) continue;
    depth = indentOf(line);
    const opener = line.trimStart();
    if (opener.startsWith('try')) {
      const handler = handlerOf(lines, index, depth);
      const installs = /["']pip["']|["']install["']/.test(handler);
      const stops = STOPS.test(handler) || stopsLater(handler, text);
      if (!stops || installs || /^[ \t]+(?:import|from) /m.test(handler)) return 'guarded';
    } else if (/^(?:except|else|elif|if (?!__name__)|with .*suppress)/.test(opener)) return 'guarded';
    // A function that imports for itself may serve one feature alone.
    else if (/^(?:async )?def /.test(opener) && !STARTS.test(opener)) return 'shown';
  }
  return plain;
}

/** The handler only sets a flag, and the script's start ends on it. */
function stopsLater(handler: string, text: string): boolean {
  const flag = /\b(\w+) = (?:None|False)\b/.exec(handler)?.[1];
  const index = flag ? Math.max(text.indexOf(`if not ${flag}:`), text.indexOf(`if ${flag} is None:`)) : -1;
  if (
    index === -1 ||
    !STOPS.test(
      text
        .slice(index, index + 500)
        .split('\n', 5)
        .join('\n'),
    )
  )
    return false;
  const owner = text.lastIndexOf('def ', index);
  return text[index - 1] === '\n' || (owner !== -1 && STARTS.test(text.slice(owner, owner + 40)));
}

function handlerOf(lines: string[], index: number, depth: number): string {
  const rest = lines.slice(index + 1, index + 200).filter((line) => line.trim() !== '');
  const start = rest.findIndex((line) => indentOf(line) <= depth);
  const end = rest.findIndex((line, at) => at > start && indentOf(line) <= depth && !/^\s*except/.test(line));
  return start === -1 ? '' : rest.slice(start, end === -1 ? undefined : end).join('\n');
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
