import type { Declared, ListKind } from './declare.ts';
import { readAlternatives, readDependencies, readNamed } from './dependencies.ts';
import { isEntry } from './entry.ts';
import { child, entriesOf, isEmpty, itemsOf, looseKey, report, textOf, type Field } from './field.ts';
import { flagOf, meantKey } from './read-object.ts';

const SPELLINGS: [ListKind, string][] = [
  [{ kind: 'command' }, 'bins bin binaries binary commands command cmds cli clis executables'],
  [{ kind: 'env' }, 'env envs envvars environment environmentvariables'],
  [{ kind: 'config' }, 'config configs'],
  [{ kind: 'python' }, 'python python3 pip pip3 pypi pythonpackages pippackages'],
  [{ kind: 'node' }, 'node nodejs npm nodepackages npmpackages'],
  [{ kind: 'skill' }, 'skills skill'],
  [{ kind: 'file' }, 'files file'],
  [{ kind: 'mcp' }, 'mcp mcps mcpservers'],
  [{ kind: 'package' }, 'packages system systempackages dependencies'],
  [{ kind: 'package', manager: 'brew' }, 'brew homebrew'],
  [{ kind: 'package', manager: 'apt' }, 'apt'],
];
const LISTS = new Map(
  SPELLINGS.flatMap(([list, keys]) => keys.split(' ').map((key) => [key, list] as const)),
);
const RUNTIMES = new Map(
  Object.entries({ python: 'python3', python3: 'python3', node: 'node', nodejs: 'node', npm: 'npm' }),
);
// The platform is read with the other places that may state it.
const NO_NEED = /^(os|arch|platforms?|notes?|comments?|description|install|primaryenv)$/;

/** Reads `requires` and its like: lists by kind, or one bare list of anything. */
export function readRequires(field: Field, into: Declared, optional = false): void {
  if (isEmpty(field)) return;
  const bare = (part: Field): void => readDependencies(part, { kind: 'package', optional }, into);
  if (!Array.isArray(field.value)) return isByKind(field) ? readByKind(field, into, optional) : bare(field);
  for (const item of itemsOf(field)) {
    if (isByKind(item)) readByKind(item, into, optional);
    else bare(item);
  }
}

function readByKind(field: Field, into: Declared, allOptional: boolean): void {
  const flag = (key: string): boolean | undefined => flagOf(child(field, key)?.value);
  const optional = allOptional || flag('optional') === true || flag('required') === false;
  for (const [written, inner] of entriesOf(field)) {
    const key = looseKey(written);
    if (NO_NEED.test(key) || (isEmpty(inner) && (inner.value !== null || LISTS.has(key)))) continue;
    if (/^any(bins?|of|commands?)$/.test(key)) readAlternatives(inner, into);
    else if (key !== 'optional' && key !== 'required') readKind(written, inner, into, optional);
    else if (flag(key) === undefined) readRequires(inner, into, key === 'optional');
  }
}

/** One key of `requires`, such as `bins` or `optionalEnv`. */
export function readKind(written: string, field: Field, into: Declared, allOptional = false): void {
  const key = looseKey(written).replace(/^(optional|required)|optional$/, '');
  const optional = allOptional || /optional/i.test(written);
  const list = LISTS.get(key);
  // `python: ">=3.10"` and `npm: true` ask for the tool itself.
  const isTool = field.value === true || /^[<>=~^]|^v?\d[\d.x]*\+?$/.test(textOf(field) ?? '');
  const runtime = RUNTIMES.get(key);

  if (runtime && isTool) readNamed(runtime, field, { kind: 'command', optional }, into);
  else if (list) readDependencies(field, { ...list, optional }, into);
  else if (isTool && field.value !== true && !/claw|version/.test(key)) {
    readNamed(written, field, { kind: 'package', optional }, into);
  } else if (!optional) {
    const meant = meantKey(written, ['bins', 'anyBins', 'env', 'config', 'skills', 'files', 'python']);
    if (meant) report(field, 'unreadable', 'skills.misspeltKind', { meant });
    else report(field, 'uncheckable', 'skills.unknownKind');
  }
}

// `{command: gh, min_version: 2}` is one entry, while `{command: gh, env: KEY}` is two lists.
function isByKind(field: Field): boolean {
  const keys = entriesOf(field).map(([key]) => looseKey(key));
  const lists = keys.filter(
    (key) => LISTS.has(key) && !/^(command|cmd|bin|binary|skill|packages)$/.test(key),
  );
  return (
    keys.length > 0 &&
    (!isEntry(field) || (lists.length > 0 && !keys.includes('type') && !keys.includes('name')))
  );
}
