import type { Manager } from '../../skills/recipe.ts';
import { isWeak, type Notes } from '../notes.ts';
import { distributionName } from '../vocabulary/python.ts';
import type { Use } from './read-command.ts';

/** What a line starts with, once its options are taken out. `project` adds to the project in the working folder. */
const INSTALLERS: [RegExp, Manager | 'project'][] = [
  [/^(?:pip3?|python3 pip|uv pip) install\b/, 'pip'],
  [/^brew (?:re)?install\b/, 'brew'],
  [/^apt(?:-get)? install\b/, 'apt'],
  [/^(?:dnf|yum) install\b/, 'dnf'],
  [/^pacman\b/, 'pacman'],
  [/^zypper in(?:stall)?\b/, 'zypper'],
  [/^apk add\b/, 'apk'],
  [/^winget install\b/, 'winget'],
  [/^scoop install\b/, 'scoop'],
  [/^choco install\b/, 'choco'],
  [/^npm (?:install|i|add|ci|link)\b/, 'npm'],
  [/^pnpm (?:install|i|add)\b/, 'pnpm'],
  [/^yarn (?:global add|add|install)\b/, 'yarn'],
  [/^bun (?:install|i|add)\b/, 'bun'],
  [/^uv tool install\b/, 'uv'],
  [/^pipx install\b/, 'pipx'],
  [/^cargo install\b/, 'cargo'],
  [/^go install\b/, 'go'],
  [/^gem install\b/, 'gem'],
  [/^(?:uv (?:add|venv)|poetry add|go get|cargo add|composer require)\b/, 'project'],
];

const STARTS =
  /^(?:pip3?|pipx|python3|uv|poetry|brew|apt|apt-get|dnf|yum|pacman|zypper|apk|winget|scoop|choco|p?npm|yarn|bun|cargo|go|gem|composer)$/;
const NODE_MANAGERS = new Set<Manager>(['npm', 'pnpm', 'yarn', 'bun']);
const TAKES_VALUE =
  /^-(?:[reicft]|-(?:requirement|editable|(?:extra-)?index-url|find-links|target|python|with|from|prefix|version|features|source|tag|branch))$/;
// The package comes from somewhere other than the manager's own registry, so its name alone would install another.
const OTHER_SOURCE = /^(?:-i|--(?:index-url|git|path|from|registry))\b/;
const PACKAGE = /^@?[A-Za-z0-9][\w.+@/-]{0,150}$/;
const LOCAL_FILE = /\.(?:txt|whl|deb|rpm|tgz|gz|zip|rb|git)$/;

/** Notes the packages of an install line. Returns false for any other line. */
export function readInstallLine(command: string, args: string[], { role, at }: Use, notes: Notes): boolean {
  if (!STARTS.test(command)) return false;
  const argv = [command, ...args];
  const operands = argv.filter(
    (word, index) => !word.startsWith('-') && !TAKES_VALUE.test(argv[index - 1] ?? ''),
  );
  const line = operands.join('\0');
  const spaced = line.replaceAll('\0', ' ');
  const [pattern, manager] = INSTALLERS.find((installer) => installer[0].test(spaced)) ?? [];
  if (!pattern || !manager) return false;
  if (manager === 'project' || (manager === 'pacman' && !argv.some((word) => /^-Sy?u?$/.test(word))))
    return true;

  const isGlobal = argv.some((word) => /^(?:-g|--global|global)$/.test(word));
  const own = isWeak(role) || role === 'runs' || argv.includes('--prefix') ? 'mention' : 'setup';
  for (const word of line.slice((pattern.exec(spaced)?.[0].length ?? 0) + 1).split('\0')) {
    const name =
      manager === 'go'
        ? word.replace(/@.*/, '')
        : word.replace(manager === 'brew' ? /$/ : /(?<=.)[@[<>=!~;].*/, '');
    if (
      !PACKAGE.test(name) ||
      LOCAL_FILE.test(name) ||
      /^(?:or|and|package(?:[-_]name)?|pip|your.*)$/.test(name)
    )
      continue;
    if (NODE_MANAGERS.has(manager) && !isGlobal) {
      notes.sightings.push({ kind: 'node', name, role: own, at });
      continue;
    }
    if (manager === 'pip') {
      if (name.includes('/')) continue;
      notes.sightings.push({ kind: 'python', name: distributionName(name), role: own, at });
    }
    if (!argv.some((option) => OTHER_SOURCE.test(option)))
      notes.installs.push({
        manager,
        name,
        role: own,
        at,
        ...(argv.includes('--cask') ? { cask: true } : {}),
      });
  }
  return true;
}
