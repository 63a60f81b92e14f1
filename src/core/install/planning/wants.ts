import { inspect } from '../../health/inspection.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import { pythonFor, pythonsIn, type PythonEnvironment } from '../../host/python-environment.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { Skill } from '../../skills/skill.ts';
import { isPythonLibrary, type Gap } from '../gap.ts';
import type { Machine } from '../ways/machine.ts';
import { recipesFor } from '../ways/skill-ways.ts';

/** Gaps that are alike in all that decides their fix, so that it is worked out once. */
export interface Want {
  gaps: [Gap, ...Gap[]];
  /** Set for a Python library, with the environment that the skills use, if they have one. */
  library?: { python: PythonEnvironment | undefined };
  /** By the name of the command or the package. */
  recipes: Map<string, Recipe[]>;
}

export function groupGaps(machine: Machine, gaps: Gap[]): Want[] {
  const wants = new Map<string, Want>();
  for (const gap of gaps) {
    const { skill, dependency } = gap;
    const { kind, name, anyOf = [name], manager, state, path, version, wanted, origin } = dependency;
    const library = isPythonLibrary(dependency) ? { python: pythonOf(machine, skill) } : undefined;
    const takesRecipes = skill.recipes.length > 0 && (KINDS[kind].is === 'tool' || kind === 'node');
    const recipes = new Map(
      takesRecipes ? anyOf.map((each) => [each, recipesFor(machine, skill, each)]) : [],
    );
    // What a skill chose is its own, even where another chose the same.
    const isOwn =
      [...recipes.values()].some((list) => list.length > 0) ||
      (library ? !machine.catalog.isPythonPackage(name) : kind === 'node' || kind === 'package');
    const installer = library && installerOf(skill, name);
    const where = library && `${library.python?.source} ${library.python?.interpreter} ${installer}`;
    const key = [
      kind,
      name,
      anyOf.join('|'),
      manager,
      state,
      path,
      version,
      wanted,
      origin,
      where,
      JSON.stringify(dependency.advice),
      isOwn && skill.path,
    ].join('\0');
    const want = wants.get(key);
    if (want) want.gaps.push(gap);
    else wants.set(key, { gaps: [gap], library, recipes });
  }
  return [...wants.values()];
}

export function installerOf(skill: Skill, name: string): 'pip' | 'uv' | undefined {
  return skill.needs.flatMap((need) =>
    need.kind === 'python' && need.name === name ? [need.installer] : [],
  )[0];
}

function pythonOf(machine: Machine, skill: Skill): PythonEnvironment | undefined {
  return machine.once(`python of ${skill.path}`, () => {
    const { scope, lookup } = inspect(machine, skill, false);
    return pythonFor(
      machine,
      skill,
      machine.once(`pythons in ${scope}`, () => pythonsIn(machine, lookup)),
    );
  });
}
