import { resolve } from 'node:path';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import { bareName, isPackageName, RULES, type Manager } from '../../catalog/managers/list.ts';
import { statOf } from '../../files/disk.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import { msg } from '../../messages/message.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { Skill } from '../../skills/skill.ts';
import { oneLine } from '../../text/plain-text.ts';
import { catalogWays, familyWays } from './catalog-ways.ts';
import { skillDownloadWay } from './download-way.ts';
import type { Machine } from './machine.ts';
import { packageWay } from './package-way.ts';
import { readInstallLine, type ReadRecipe } from './read-install-line.ts';
import { shellWay } from './shell-way.ts';
import { amend, isWay, type Attempt, type Goal, type Origin } from './way.ts';

type PackageRecipe = Extract<ReadRecipe, { kind: 'package' }>;

/** The catalog's ways to a tool, and those that the skill's recipes add. */
export async function toolWays(
  machine: Machine,
  goal: Goal,
  skill: Skill,
  recipes: Recipe[],
): Promise<Attempt[]> {
  const { catalog } = machine;
  const packages = recipes.filter((recipe) => recipe.kind === 'package');
  const named = packages.map(({ manager }) => manager);
  const own = goal.command ? catalog.byCommand(goal.command) : undefined;
  // The catalog's name for a package on this system stands in for the skill's name for it on another.
  const entries = own ? [own] : packages.flatMap((recipe) => entryOf(machine, recipe) ?? []);
  const attempts = await Promise.all([
    ...[...new Set(entries)].map((entry) => catalogWays(machine, goal, entry, named)),
    ...recipes.map(async (recipe) => {
      const origin = originOf(skill, recipe.origin);
      if (recipe.kind === 'package') return packageRecipeWays(machine, goal, skill, recipe, entries, named);
      if (recipe.kind === 'download') return skillDownloadWay(machine, goal, skill, recipe, origin);
      return recipe.kind === 'shell' ? shellWay(machine, goal, skill, recipe.text, origin) : [];
    }),
  ]);
  return attempts.flat();
}

/** The skill's recipes that are meant for this system and for the need of this name. */
export function recipesFor(machine: Machine, skill: Skill, name: string): Recipe[] {
  const { catalog, host } = machine;
  return machine
    .once(`recipes of ${skill.path}`, () => skill.recipes.map(readInstallLine))
    .filter((recipe) => {
      if (recipe.os.length > 0 && !recipe.os.includes(host.os)) return false;
      if (recipe.provides.length > 0) return recipe.provides.includes(name);
      if (recipe.kind === 'package') {
        const bare = bareName(recipe.manager, recipe.name);
        const entry = entryOf(machine, recipe);
        if (entry) return entry.commands.includes(name) || entry.id === name;
        const short = bare.split('/').at(-1)?.toLowerCase();
        if (short === name.toLowerCase()) return true;
        if (skill.needs.some((need) => need.kind === 'command' && need.name === short)) return false;
        if (RULES[recipe.manager].registry === 'python' && catalog.isPythonPackage(bare)) return false;
      }
      // A recipe that does not say what it is for is taken to be for the one tool that nothing else explains.
      const tools = skill.needs.filter(
        ({ kind, origin }) => origin === recipe.origin && KINDS[kind].is === 'tool',
      );
      const unexplained = tools.filter((need) => !catalog.byCommand(need.name));
      const [only, second] = unexplained.length > 0 || recipe.kind === 'package' ? unexplained : tools;
      return !second && (only?.name === name || (only?.kind === 'any-command' && only.anyOf.includes(name)));
    });
}

export function originOf(skill: Skill, origin: Recipe['origin']): Origin {
  const name = oneLine(skill.name, 60);
  return origin === 'declared'
    ? { source: 'skill', sourceText: msg('install.fromSkill', { name }) }
    : { source: 'inferred', sourceText: msg('install.fromFiles', { name }) };
}

async function packageRecipeWays(
  machine: Machine,
  goal: Goal,
  skill: Skill,
  recipe: PackageRecipe,
  entries: CatalogEntry[],
  named: Manager[],
): Promise<Attempt[]> {
  const origin = originOf(skill, recipe.origin);
  const { manager, cask, alongside = [] } = recipe;
  const file = packageFileOf(manager, recipe.name, skill.dir);
  const name = file ?? fullName(recipe);
  const invalid = [...(file ? [] : [name]), ...alongside].find((each) => !isPackageName(manager, each));
  if (invalid !== undefined)
    return [{ refused: msg('install.badNameQuoted', { name: oneLine(invalid, 60), manager }) }];
  // The catalog has it, with what it knows of casks, toolchains and releases.
  const entry = entryOf(machine, recipe);
  if (entry && entries.includes(entry) && bareName(manager, name) === name.replace(/@latest$/, '')) return [];
  if (RULES[manager].distros && manager !== machine.systemManager)
    return [{ refused: msg('install.skillsOtherManager', { manager }) }];
  const toolchain = entry?.packages.find((item) => item.manager === manager)?.toolchain;
  const ways = await familyWays(machine, goal, { manager, name, cask, toolchain }, origin, named);
  const others = await Promise.all(
    alongside.map((tool) =>
      packageWay(machine, { tool, state: 'missing', waiting: [] }, { manager, name: tool, cask }, origin),
    ),
  );
  const letters = (text: string): string => text.toLowerCase().replaceAll(/[^a-z\d]/g, '');
  const isGuess = recipe.provides.length === 0 && !entry && !letters(name).includes(letters(goal.tool));
  const doubt = isGuess ? msg('install.providesUnsure', { name, tool: goal.tool }) : undefined;
  return amend(ways, (way) => ({
    doubt: way.doubt ?? doubt,
    before: [...way.before, ...others.filter(isWay)],
  }));
}

/** The full path of a wheel or an npm tarball that a skill names in place of a package. */
function packageFileOf(manager: Manager, name: string, skillDir: string): string | undefined {
  const ending = RULES[manager].file;
  if (!ending || !name.endsWith(ending) || /^-|[^\w./ +@{}-]/.test(name)) return undefined;
  const file = resolve(skillDir, name.replace(/^\{baseDir\}/, '.'));
  return statOf(file)?.isFile() ? file : undefined;
}

function entryOf({ catalog }: Machine, recipe: PackageRecipe): CatalogEntry | undefined {
  return catalog.byPackage(bareName(recipe.manager, fullName(recipe)), recipe.manager);
}

/** With its tap, so that a formula cannot pass for the one of that name in Homebrew itself. */
function fullName({ manager, name, tap }: PackageRecipe): string {
  const isTapped = manager === 'brew' && tap && !name.includes('/') && !/^homebrew\/(core|cask)$/.test(tap);
  return isTapped ? `${tap}/${name}` : name;
}
