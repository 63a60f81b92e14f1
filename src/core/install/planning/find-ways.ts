import { reachingService } from '../ways/service-way.ts';
import { isPackageName, MANAGERS } from '../../catalog/managers/list.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Recipe } from '../../skills/recipe.ts';
import { isInstallable } from '../gap.ts';
import { withAddOns } from '../ways/add-on-way.ts';
import { libraryNeed, type Machine } from '../ways/machine.ts';
import { nodeLibraryWay } from '../ways/node-way.ts';
import { pythonWays } from '../ways/python-ways.ts';
import { remedyWays } from '../ways/remedy-ways.ts';
import { clearingOf, repairOf } from '../ways/repair-ways.ts';
import { originOf, toolWays } from '../ways/skill-ways.ts';
import {
  amend,
  CATALOG,
  isCommandName,
  rank,
  refusalsOf,
  rootLineOf,
  type Attempt,
  type Goal,
  type Way,
} from '../ways/way.ts';
import { withHindsight } from './dead-ends.ts';
import { extrasOf, installerOf, type Want } from './wants.ts';

/** The ways to meet a want, best first, and why the other recipes would not work. */
export interface Ways {
  ways: Way[];
  refusals: Text[];
  /** What an administrator could run instead. */
  asRoot?: string;
}

export async function findWays(machine: Machine, want: Want): Promise<Ways> {
  if (isUnheardOf(machine, want)) return { ways: [], refusals: [] };
  const found = reachingService(machine, want.gaps, await attemptsFor(machine, want));
  const attempts = await withHindsight(machine, want.gaps[0].dependency, found);
  return { ways: rank(attempts), refusals: refusalsOf(attempts), asRoot: rootLineOf(attempts) };
}

/** A missing command that neither the catalog nor the skill can install, as most of a large scan's are. */
function isUnheardOf({ catalog }: Machine, { gaps, recipes }: Want): boolean {
  const { kind, name, state, path, remedy } = gaps[0].dependency;
  return (
    kind === 'command' &&
    state === 'missing' &&
    !path &&
    !remedy &&
    !catalog.byCommand(name) &&
    !recipes.get(name)?.length
  );
}

async function attemptsFor(machine: Machine, want: Want): Promise<Attempt[]> {
  const { skill, dependency } = want.gaps[0];
  const { kind, name, state, path, version, wanted } = dependency;
  const goal: Goal = {
    tool: name,
    state,
    path,
    version,
    wanted,
    waiting: [],
    guessed: dependency.origin === 'inferred',
  };
  const recipes = (each: string): Recipe[] => want.recipes.get(each) ?? [];
  if (dependency.remedy) return remedyWays(machine, want.gaps[0], dependency.remedy);
  if (want.library) return libraryWays(machine, want, goal);
  if (!isInstallable(dependency)) return [];

  const repair = kind === 'node' ? undefined : repairOf(machine, want.gaps[0]);
  if (repair) return repair;
  const clearing = kind === 'command' && clearingOf(machine, want.gaps[0]);
  if (clearing) {
    const ways = await toolWays(
      machine,
      { ...goal, state: 'missing', path: undefined, command: name },
      skill,
      recipes(name),
    );
    return amend(ways, ({ before }) => ({ before: [...before, clearing] }));
  }

  if (kind === 'node') {
    // What the skill's code was seen to load is a library, even where it is declared or confirmed.
    const isTool =
      !libraryNeed(machine, skill, 'node', name)?.evidence &&
      (recipes(name).length > 0 || machine.catalog.byPackage(name, 'npm'));
    const own: Recipe = {
      kind: 'package',
      manager: 'npm',
      name,
      provides: [name],
      os: [],
      origin: 'declared',
    };
    return isTool
      ? toolWays(machine, goal, skill, [...recipes(name), own])
      : [await nodeLibraryWay(machine, skill, dependency)];
  }
  if (kind === 'package') return packageWays(machine, want, goal);
  const commands = (dependency.anyOf ?? [name]).filter(isCommandName);
  const attempts = await Promise.all(
    commands.map(async (command, place) => {
      const own =
        kind === 'command' || dependency.checkedAs?.name === command ? goal : { state: 'missing' as const };
      const ways = await toolWays(
        machine,
        { waiting: [], ...own, tool: command, command },
        skill,
        recipes(command),
      );
      return amend(ways, ({ cost }) => ({ cost: cost + place }));
    }),
  );
  return withAddOns(machine, want.gaps, attempts.flat());
}

function packageWays(machine: Machine, want: Want, goal: Goal): Promise<Attempt[]> {
  const { skill, dependency } = want.gaps[0];
  const { name, origin, checkedAs } = dependency;
  const manager = MANAGERS.find((known) => known === dependency.manager);
  const command = checkedAs?.kind === 'command' && isCommandName(checkedAs.name) ? checkedAs.name : undefined;
  const own: Recipe[] = manager ? [{ kind: 'package', manager, name, provides: [name], os: [], origin }] : [];
  return toolWays(machine, { ...goal, command }, skill, [...own, ...(want.recipes.get(name) ?? [])]);
}

function libraryWays(machine: Machine, { gaps, library }: Want, goal: Goal): Attempt[] | Promise<Attempt[]> {
  const { skill, dependency } = gaps[0];
  const { name, wanted = '' } = dependency;
  // A range from a bare list is spelled as for semver.
  const specifier = wanted
    .replace(/(?<=[\w*])\s+(?=[<>=!~])/g, ',')
    .replaceAll(' ', '')
    .replace(/^=?(?=\d)/, '==');
  const extras = extrasOf(machine, skill, name);
  const requirement = [`${name}${extras}${specifier}`, name].find((each) => isPackageName('pip', each));
  if (!requirement) return [{ refused: msg('install.badName', { manager: 'pip' }) }];
  const isKnown = machine.catalog.isPythonPackage(name);
  const need = libraryNeed(machine, skill, 'python', name);
  const isGuess = need?.kind === 'python' && need.onlyImported;
  if (!isKnown && isGuess) return [{ refused: msg('install.onlyImported') }];

  // Extras bring in packages that the catalog has not seen.
  const isPlain = isKnown && dependency.origin === 'declared' && !requirement.includes('[');
  const origin = isPlain ? CATALOG : originOf(skill, dependency.origin);
  const shared =
    gaps.length > 1 && origin.source === 'inferred' ? { sourceText: msg('install.fromManyFiles') } : {};
  return pythonWays(
    machine,
    goal,
    requirement,
    library?.python,
    { ...origin, ...shared },
    installerOf(machine, skill, name),
  );
}
