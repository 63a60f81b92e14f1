import { groupBy } from '../../text/group-by.ts';
import type { PickedSkill } from '../../health/scanned.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import { chainOf, COST, keyOf, rank, refusalsOf, rootLineOf, tierOf } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { recipesFor } from '../fixes/skill.ts';
import { gapsOf, isPythonLibrary, type Choice, type Gap } from '../gap.ts';
import type { Fix } from '../plan.ts';
import { candidatesFor } from './candidates.ts';
import { libraryFacts, sharedBounds } from './python-libraries.ts';

/**
 * The planner. It chooses for all skills at once, so a fix is the same whichever skills are then asked for:
 * the report's `install` lines and every plan are views of these choices.
 */
export async function chooseFixes(
  machine: Machine,
  rows: readonly PickedSkill[],
  gaps: Gap[] = gapsOf(rows),
): Promise<Choice[]> {
  const bounds = sharedBounds(rows);
  const choices = await Promise.all(
    [...groupBy(gaps, (gap) => likenessOf(machine, gap)).values()].map(async (alike): Promise<Choice> => {
      const candidates = await candidatesFor(machine, alike, bounds);
      return {
        gaps: alike,
        fixes: rank(candidates),
        refusals: refusalsOf(candidates),
        asRoot: rootLineOf(candidates),
      };
    }),
  );
  return withSharedFirst(choices);
}

/** All that decides a gap's fix, so that it is worked out once for the gaps that are alike. */
function likenessOf(machine: Machine, gap: Gap): string {
  const { skill, dependency } = gap;
  const {
    kind,
    name,
    anyOf = [name],
    manager,
    state,
    path,
    version,
    wanted,
    origin,
    advice,
    remedy,
  } = dependency;
  const library = isPythonLibrary(dependency) && libraryFacts(machine, gap);
  // What a skill chose is its own, even where another chose the same.
  const isOwn = library
    ? !machine.catalog.isPythonPackage(name)
    : kind === 'node' ||
      kind === 'package' ||
      (skill.recipes.length > 0 &&
        KINDS[kind].is === 'tool' &&
        anyOf.some((each) => recipesFor(machine, skill, each).length > 0));
  const facts = [kind, name, anyOf, manager, state, path, version, wanted, origin, advice, remedy];
  return JSON.stringify([facts, library, isOwn && skill.path]);
}

/** One step a tool: of equally sound fixes, the one that serves most other gaps too goes first. */
function withSharedFirst(choices: Choice[]): Choice[] {
  const best = choices.flatMap(({ fixes }) => fixes.slice(0, 1));
  const prerequisites = new Set(best.flatMap(({ before }) => before.flatMap(chainOf)).map(keyOf));
  // To save a step is no reason to turn to a manager that is second best for everyone.
  const firsts = new Set(best.map(keyOf));
  const uses = new Map<string, number>();
  const soundest = ([first, ...others]: Fix[]): Fix[] =>
    first
      ? [first, ...others.filter((fix) => tierOf(fix) === tierOf(first) && fix.cost < COST.lastResort)]
      : [];
  for (const { fixes } of choices)
    for (const fix of soundest(fixes))
      if (fix.via === fixes[0]?.via || firsts.has(keyOf(fix)))
        uses.set(keyOf(fix), (uses.get(keyOf(fix)) ?? 0) + 1);
  // What another step brings anyway outweighs all else, or the tool would be installed twice.
  const score = (fix: Fix): number =>
    prerequisites.has(keyOf(fix)) ? choices.length + 1 : (uses.get(keyOf(fix)) ?? 0);
  return choices.map((choice) => ({
    ...choice,
    fixes: [...new Set([...soundest(choice.fixes).sort((a, b) => score(b) - score(a)), ...choice.fixes])],
  }));
}
