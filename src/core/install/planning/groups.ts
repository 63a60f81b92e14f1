import { dirname } from 'node:path';
import { statOf } from '../../files/disk.ts';
import { inspect } from '../../health/inspection.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import {
  pythonFor,
  pythonsIn,
  skillsVenv,
  venvOf,
  type PythonEnvironment,
} from '../../host/python-environment.ts';
import { normalName } from '../../host/site-packages.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { Skill } from '../../skills/skill.ts';
import { libraryNeed, type Machine } from '../fixes/machine.ts';
import { interpreterIn, type PythonInstaller } from '../fixes/python-places.ts';
import { recipesFor } from '../fixes/skill.ts';
import { isPythonLibrary, type Gap } from '../gap.ts';

/** Gaps that are alike in all that decides their fix, so that it is worked out once. */
export interface GapGroup {
  gaps: [Gap, ...Gap[]];
  /** Set for a Python library, with the environment that the skills use, if they have one. */
  library?: { python: PythonEnvironment | undefined };
  /** By the name of the command or the package. */
  recipes: Map<string, Recipe[]>;
}

export function groupGaps(machine: Machine, gaps: Gap[]): GapGroup[] {
  const wants = new Map<string, GapGroup>();
  for (const gap of gaps) {
    const { skill, dependency } = gap;
    const { kind, name, anyOf = [name], manager, state, path, version, wanted, origin } = dependency;
    const library = isPythonLibrary(dependency) ? { python: pythonOf(machine, gap) } : undefined;
    const takesRecipes = skill.recipes.length > 0 && (KINDS[kind].is === 'tool' || kind === 'node');
    const recipes = new Map(
      takesRecipes ? anyOf.map((each) => [each, recipesFor(machine, skill, each)]) : [],
    );
    // What a skill chose is its own, even where another chose the same.
    const isOwn =
      [...recipes.values()].some((list) => list.length > 0) ||
      (library ? !machine.catalog.isPythonPackage(name) : kind === 'node' || kind === 'package');
    const installer = library && installerOf(machine, skill, name);
    const where =
      library &&
      `${library.python?.source} ${library.python?.interpreter} ${installer} ${extrasOf(machine, skill, name)}`;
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
      JSON.stringify([dependency.advice, dependency.remedy]),
      isOwn && skill.path,
    ].join('\0');
    const want = wants.get(key);
    if (want) want.gaps.push(gap);
    else wants.set(key, { gaps: [gap], library, recipes });
  }
  return [...wants.values()];
}

/** What a skill asks for with a Python library, such as `[pdf]`. */
export function extrasOf({ once }: Machine, skill: Skill, name: string): string {
  const byName = once(`extras of ${skill.path}`, () => {
    const names = skill.recipes.flatMap((recipe) => (recipe.kind === 'package' ? recipe.name : []));
    return new Map(
      names
        .filter((each) => each.includes('['))
        .map((each) => [normalName(each), /\[[^\]]*\]/.exec(each)?.[0]]),
    );
  });
  return byName.get(normalName(name))?.replaceAll(' ', '') ?? '';
}

export function installerOf(machine: Machine, skill: Skill, name: string): PythonInstaller | undefined {
  const need = libraryNeed(machine, skill, 'python', name);
  return need?.kind === 'python' ? need.installer : undefined;
}

/** The Python that the library was looked for in, which is an agent's and need not be Skillbar's own. */
function pythonOf(
  machine: Machine,
  { skill, row, dependency: { path } }: Gap,
): PythonEnvironment | undefined {
  const own = machine.once(`python of ${skill.path}`, () => {
    for (const { remedy } of row.dependencies)
      if (remedy?.kind === 'venv') return skillsVenv(remedy.dir, machine.host);
    const { scope, lookup } = inspect(machine, skill, false);
    return pythonFor(
      machine,
      skill,
      machine.once(`pythons in ${scope}`, () => pythonsIn(machine, lookup)),
    );
  });
  if (!path || own?.source === 'skill' || path === own?.interpreter || path === own?.venv?.dir) return own;
  const interpreter = statOf(path)?.isDirectory() ? interpreterIn(machine, path) : path;
  return { source: 'path', interpreter, venv: venvOf(dirname(interpreter)) };
}
