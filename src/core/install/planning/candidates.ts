import { isPackageName, MANAGERS } from '../../catalog/managers/list.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Recipe } from '../../skills/recipe.ts';
import {
  amend,
  CATALOG,
  isCommandName,
  rank,
  refusalsOf,
  rootLineOf,
  type Candidate,
  type ToolNeed,
} from '../fixes/fix.ts';
import { libraryNeed, type Machine } from '../fixes/machine.ts';
import { nodeLibraryFix } from '../fixes/node.ts';
import { withAddOns } from '../fixes/package.ts';
import { pythonFixes } from '../fixes/python.ts';
import { clearingOf, remedyFixes, repairOf } from '../fixes/repair.ts';
import { reachingService } from '../fixes/service.ts';
import { originOf, toolFixes } from '../fixes/skill.ts';
import { isInstallable } from '../gap.ts';
import type { Fix } from '../plan.ts';
import { withHindsight } from './dead-ends.ts';
import { extrasOf, installerOf, type GapGroup } from './groups.ts';

/** The fixes to meet a want, best first, and why the other recipes would not work. */
export interface Candidates {
  fixes: Fix[];
  refusals: Text[];
  /** What an administrator could run instead. */
  asRoot?: string;
}

export async function findCandidates(machine: Machine, want: GapGroup): Promise<Candidates> {
  if (isUnheardOf(machine, want)) return { fixes: [], refusals: [] };
  const found = reachingService(machine, want.gaps, await candidatesFor(machine, want));
  const candidates = await withHindsight(machine, want.gaps[0].dependency, found);
  return { fixes: rank(candidates), refusals: refusalsOf(candidates), asRoot: rootLineOf(candidates) };
}

/** A missing command that neither the catalog nor the skill can install, as most of a large scan's are. */
function isUnheardOf({ catalog }: Machine, { gaps, recipes }: GapGroup): boolean {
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

async function candidatesFor(machine: Machine, want: GapGroup): Promise<Candidate[]> {
  const { skill, dependency } = want.gaps[0];
  const { kind, name, state, path, version, wanted } = dependency;
  const need: ToolNeed = {
    tool: name,
    state,
    path,
    version,
    wanted,
    waiting: [],
    guessed: dependency.origin === 'inferred',
  };
  const recipes = (each: string): Recipe[] => want.recipes.get(each) ?? [];
  if (dependency.remedy) return remedyFixes(machine, want.gaps[0], dependency.remedy);
  if (want.library) return libraryFixes(machine, want, need);
  if (!isInstallable(dependency)) return [];

  const repair = kind === 'node' ? undefined : repairOf(machine, want.gaps[0]);
  if (repair) return repair;
  const clearing = kind === 'command' && clearingOf(machine, want.gaps[0]);
  if (clearing) {
    const fixes = await toolFixes(
      machine,
      { ...need, state: 'missing', path: undefined, command: name },
      skill,
      recipes(name),
    );
    return amend(fixes, ({ before }) => ({ before: [...before, clearing] }));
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
      ? toolFixes(machine, need, skill, [...recipes(name), own])
      : [await nodeLibraryFix(machine, skill, dependency)];
  }
  if (kind === 'package') return packageFixes(machine, want, need);
  const commands = (dependency.anyOf ?? [name]).filter(isCommandName);
  const candidates = await Promise.all(
    commands.map(async (command, place) => {
      const own =
        kind === 'command' || dependency.checkedAs?.name === command ? need : { state: 'missing' as const };
      const fixes = await toolFixes(
        machine,
        { waiting: [], ...own, tool: command, command },
        skill,
        recipes(command),
      );
      return amend(fixes, ({ cost }) => ({ cost: cost + place }));
    }),
  );
  return withAddOns(machine, want.gaps, candidates.flat());
}

function packageFixes(machine: Machine, want: GapGroup, need: ToolNeed): Promise<Candidate[]> {
  const { skill, dependency } = want.gaps[0];
  const { name, origin, checkedAs } = dependency;
  const manager = MANAGERS.find((known) => known === dependency.manager);
  const command = checkedAs?.kind === 'command' && isCommandName(checkedAs.name) ? checkedAs.name : undefined;
  const own: Recipe[] = manager ? [{ kind: 'package', manager, name, provides: [name], os: [], origin }] : [];
  return toolFixes(machine, { ...need, command }, skill, [...own, ...(want.recipes.get(name) ?? [])]);
}

function libraryFixes(
  machine: Machine,
  { gaps, library }: GapGroup,
  need: ToolNeed,
): Candidate[] | Promise<Candidate[]> {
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
  const written = libraryNeed(machine, skill, 'python', name);
  const isGuess = written?.kind === 'python' && written.onlyImported;
  if (!isKnown && isGuess) return [{ refused: msg('install.onlyImported') }];

  // Extras bring in packages that the catalog has not seen.
  const isPlain = isKnown && dependency.origin === 'declared' && !requirement.includes('[');
  const origin = isPlain ? CATALOG : originOf(skill, dependency.origin);
  const shared =
    gaps.length > 1 && origin.source === 'inferred' ? { sourceText: msg('install.fromManyFiles') } : {};
  return pythonFixes(
    machine,
    need,
    requirement,
    library?.python,
    { ...origin, ...shared },
    installerOf(machine, skill, name),
  );
}
