import { bareName, isPackageName, readInstallWords } from '../../catalog/managers/list.ts';
import { isWeak, type Notes, type Invocation } from '../notes/notes.ts';
import { distributionName } from '../vocabulary/python.ts';

const INSTALLS = /^(?:install|reinstall|in|i|add|ci|link|get|require|venv|-Sy?u?)$/;
const ADDS_TO_PROJECT = /^(?:uv (?:add|venv)|poetry add|go get|cargo add|composer require)\b/;
const TAKES_VALUE =
  /^-(?:[reicft]|-(?:requirement|editable|(?:extra-)?index-url|find-links|target|python|with|from|prefix|version|features|source|tag|branch|retries|timeout|proxy|cache-dir|constraint|platform|registry))$/;
// The package comes from somewhere other than the manager's own registry, so its name alone would install another.
const OTHER_SOURCE = /^(?:-i|--(?:index-url|git|path|from|registry))\b/;
const STAND_IN =
  /^(?:or|and|pip|[\d.]+|(?:(?:some|my)[-_]?)?(?:package|pkg)s?(?:[-_]?(?:name|\d)|[-_][a-z])?|your.*|.*\.(?:txt|git))$/i;

/** Notes the packages of an install line. Returns false for any other line. */
export function readInstallLine(
  command: string,
  args: string[],
  { role, at, isInScript }: Invocation,
  notes: Notes,
): boolean {
  if (!args.some((arg) => INSTALLS.test(arg))) return false;
  const options = args.filter((arg) => arg.startsWith('-'));
  const operands = args.filter(
    (arg, index) => !arg.startsWith('-') && !TAKES_VALUE.test(args[index - 1] ?? ''),
  );
  const line = readInstallWords([command, ...operands], options);
  if (!line) return ADDS_TO_PROJECT.test(`${command} ${operands[0]}`);

  const { manager, isGlobal } = line;
  // What a script installs by itself need not be there before, unless that takes an administrator.
  const own =
    isInScript && (manager === 'pip' || !isGlobal)
      ? 'optional'
      : isWeak(role) || role === 'runs' || options.includes('--prefix')
        ? 'mention'
        : 'setup';
  for (const word of line.names) {
    const name = bareName(manager, word);
    const extras =
      /^(?:pipx?|uv)$/.test(manager) && own === 'setup' ? /\[[\w,-]+\]/.exec(word)?.[0] : undefined;
    if (!isPackageName(manager, name) || STAND_IN.test(name)) continue;
    // A whole release line is chosen for its interface. An exact pin tells only what the author had.
    const major = /.@(?:([1-9]\d*)$|\^([1-9]\d*))/.exec(word)?.slice(1).find(Boolean);
    if (!isGlobal)
      notes.occurrences.push({ kind: 'node', name, role: own, at, wanted: major && `^${major}` });
    if (manager === 'pip')
      notes.occurrences.push({ kind: 'python', name: distributionName(name), role: own, at });
    if (isGlobal && !options.some((option) => OTHER_SOURCE.test(option)))
      notes.installs.push({
        manager,
        name,
        extras,
        role: own,
        at,
        cask: options.includes('--cask') || undefined,
      });
  }
  return true;
}
