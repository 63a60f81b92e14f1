import { MANAGERS } from '../../catalog/managers/list.ts';
import type { Recipe } from '../../skills/recipe.ts';
import { withAddOns } from '../fixes/add-ons.ts';
import { amend, isCommandName, type Candidate, type ToolNeed } from '../fixes/fix.ts';
import { libraryNeed, type Machine } from '../fixes/machine.ts';
import { nodeLibraryFix } from '../fixes/node.ts';
import { clearingOf, remedyFixes, repairOf } from '../fixes/repair.ts';
import { reachingService } from '../fixes/service.ts';
import { recipesFor, toolFixes } from '../fixes/skill.ts';
import { isInstallable, isPythonLibrary, type Gap } from '../gap.ts';
import { avoidingDeadEnds } from './dead-ends.ts';
import { libraryFixes, sparingLibraries, type Bounds } from './python-libraries.ts';

/** Every fix for gaps that are alike, and why each other recipe would not work. */
export async function candidatesFor(
  machine: Machine,
  gaps: [Gap, ...Gap[]],
  bounds: Bounds,
): Promise<Candidate[]> {
  const [gap] = gaps;
  // Another copy would change nothing where a project's file selects the version.
  if (!isInstallable(gap.dependency) || gap.dependency.selectedBy || isUnheardOf(machine, gap)) return [];
  const found = reachingService(machine, gaps, await recipeFixes(machine, gap, bounds));
  const spared = await sparingLibraries(machine, bounds, await withAddOns(machine, gaps, found));
  return avoidingDeadEnds(machine, gap.dependency, spared);
}

/** A missing command that neither the catalog nor the skill can install, as most of a large scan's are. */
function isUnheardOf({ catalog }: Machine, { skill, dependency }: Gap): boolean {
  const { kind, name, state, path, remedy } = dependency;
  const isPlain = kind === 'command' && state === 'missing' && !path && !remedy;
  return isPlain && !catalog.byCommand(name) && skill.recipes.length === 0;
}

async function recipeFixes(machine: Machine, gap: Gap, bounds: Bounds): Promise<Candidate[]> {
  const { skill, dependency } = gap;
  const { kind, name, state, path, version, wanted } = dependency;
  const need: ToolNeed = { tool: name, state, path, version, wanted, waiting: [] };
  const recipes = (each: string): Recipe[] => recipesFor(machine, skill, each);
  if (dependency.remedy) return remedyFixes(machine, gap, dependency.remedy);
  if (isPythonLibrary(dependency)) return libraryFixes(machine, gap, need, bounds);

  const repair = kind === 'node' ? undefined : repairOf(machine, gap);
  if (repair) return repair;
  const clearing = kind === 'command' && clearingOf(machine, gap);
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
  if (kind === 'package') {
    const { origin, checkedAs } = dependency;
    const manager = MANAGERS.find((known) => known === dependency.manager);
    const command =
      checkedAs?.kind === 'command' && isCommandName(checkedAs.name) ? checkedAs.name : undefined;
    const own: Recipe[] = manager
      ? [{ kind: 'package', manager, name, provides: [name], os: [], origin }]
      : [];
    return toolFixes(machine, { ...need, command }, skill, [...own, ...recipes(name)]);
  }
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
  return candidates.flat();
}
