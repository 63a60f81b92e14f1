import { commaList, msg, type Text } from '../../messages/message.ts';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import { MANAGERS, RULES, type Manager } from '../../catalog/managers/list.ts';
import type { Need } from '../../skills/need.ts';
import { checkCommand } from '../programs/find-command.ts';
import { wishOf } from '../programs/check-executable.ts';
import { nodePackage } from './node.ts';
import { pythonPackage } from './python.ts';
import { absent, cannotVerify, type Kind, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { installedPackages } from '../programs/installed-packages.ts';
import { withinBound } from '../versions.ts';

type PackageNeed = Extract<Need, { kind: 'package' }>;
type Check = () => Promise<Finding>;

export const anyPackage: Kind<'package'> = { is: 'tool', check };

/** A package counts when what it provides works, whichever manager put it there. */
async function check(at: Inspection, need: PackageNeed): Promise<Finding> {
  const { name } = need;
  const { command, python, node } = readingsOf(at, need);
  const manager = managerOf(need);
  const registry = manager && RULES[manager].registry;
  const entry =
    at.catalog.byPackage(name, manager) ??
    (registry ? undefined : (at.catalog.byCommand(name) ?? at.catalog.byPackage(name)));
  // BSD has a sed, a grep and a find too, so that one is there does not show that GNU's package is.
  const isShared = /^(gnu-|findutils$)/.test(name);
  const provided = entry && !isShared ? command(commandOf(entry, name)) : undefined;

  if (!need.manager) {
    const library = at.catalog.isPythonPackage(name) ? python : undefined;
    return provided || library ? firstPresent([provided, library]) : checkUnsorted(at, need);
  }
  const managers = new Set([...(manager ? [manager] : []), ...(registry ? [] : systemManagers(at))]);
  const listed: Check = () => askManagers(at, need, [...managers]);
  switch (registry) {
    case 'node':
      return firstPresent([provided, node]);
    case 'python':
      return firstPresent(
        manager === 'pip' ? [python, provided] : [provided ?? command(name), python, listed],
      );
    case 'go':
      return (provided ?? command(shortName(name.replace(/(\/v\d+|\/\.{3})?(@.*)?$/, ''))))();
    default:
      return provided ? provided() : firstPresent([listed, command(shortName(name))]);
  }
}

function managerOf(need: PackageNeed): Manager | undefined {
  return MANAGERS.find((each) => each === need.manager);
}

/** The distributions' own first. */
function systemManagers({ host }: Inspection): Manager[] {
  return [
    ...MANAGERS.filter((each) => host.os === 'linux' && RULES[each].distros),
    ...MANAGERS.filter((each) => RULES[each].os?.includes(host.os)),
  ];
}

/** A name from a bare list that the catalog does not know. It may be anything, so it is never `missing`. */
async function checkUnsorted(at: Inspection, need: PackageNeed): Promise<Finding> {
  const { command, python, node } = readingsOf(at, need);
  const listed: Check = () => askManagers(at, need, systemManagers(at));
  const finding = await firstPresent([command(need.name), node, python, listed]);
  return isPresent(finding) ? finding : cannotVerify(need.name, msg('health.unsorted'));
}

/** The things that a package's name may stand for. */
function readingsOf(
  at: Inspection,
  need: PackageNeed,
): { command: (name: string) => Check; python: Check; node: Check } {
  const as =
    (kind: 'command' | 'python' | 'node', name: string, find: () => Finding | Promise<Finding>): Check =>
    async () => ({ ...(await find()), checkedAs: { kind, name } });
  return {
    command: (name) => as('command', name, () => checkCommand(at, wishOf(need, name))),
    python: as('python', need.name, () => pythonPackage.check(at, need)),
    node: as('node', need.name, () => nodePackage.check(at, need)),
  };
}

/** The first that is `ok`, else the first that is there at all, else the first. */
async function firstPresent(checks: readonly (Check | undefined)[]): Promise<Finding> {
  const findings: Finding[] = [];
  for (const reading of checks) {
    const finding = await reading?.();
    if (finding?.state === 'ok') return finding;
    if (finding) findings.push(finding);
  }
  return findings.find(isPresent) ?? findings[0] ?? { state: 'unknown' };
}

// A Python finding's path is the interpreter's, which says nothing of the package.
function isPresent({ state, version, checkedAs, path }: Finding): boolean {
  return state === 'ok' || version !== undefined || (path !== undefined && checkedAs?.kind !== 'python');
}

async function askManagers(at: Inspection, need: PackageNeed, managers: Manager[]): Promise<Finding> {
  const { name, wanted } = need;
  if (!at.thorough) return cannotVerify(name, msg('health.noManagerAsked'));
  const short = shortName(name).toLowerCase();
  const asked: string[] = [];
  let failure: Text | undefined;
  for (const manager of managers) {
    const installed = await installedPackages(at, manager);
    if (!(installed instanceof Map)) {
      failure ??= installed;
      continue;
    }
    // Each distribution has its own habits for a library's name.
    const spellings =
      manager === need.manager
        ? [short]
        : [short, `lib${short}`, `${short}-dev`, `lib${short}-dev`, `${short}-devel`];
    const version = spellings.map((spelling) => installed.get(spelling)).find(Boolean);
    if (version) return withinBound({ state: 'ok', version }, name, wanted);
    asked.push(manager);
  }
  if (failure) return cannotVerify(name, failure);
  if (asked.length > 0) return absent(at, msg('health.packageAbsent', { name, managers: commaList(asked) }));
  const { manager = '' } = need;
  const known = managerOf(need);
  return known && RULES[known].registry
    ? absent(at, msg('health.packageAndManagerAbsent', { name, manager }))
    : cannotVerify(name, msg('health.noSuchManager', { manager }));
}

function commandOf(entry: CatalogEntry, name: string): string {
  return entry.commands.find((command) => command === name) ?? entry.commands[0] ?? name;
}

// Without its tap: antoniorodr/memo/memo.
function shortName(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}
