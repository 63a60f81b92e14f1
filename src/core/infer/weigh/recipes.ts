import { RULES } from '../../catalog/managers/list.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { isWeak, type InstallLine, type Notes } from '../notes/notes.ts';
import { commandName } from '../code/read-command.ts';
import { commandStem, isIgnoredCommand, isKnownCommand, NOT_COMMANDS } from '../vocabulary/commands.ts';

export type PackageRecipe = Extract<Recipe, { kind: 'package' }>;

const MAX_RECIPES = 12;
const MAX_PAGES = 10;

/** Ties each install line to the commands that it brings, and notes an occurrence of those. */
export function recipesOf(skill: SkillDefinition, notes: Notes): PackageRecipe[] {
  if (notes.installs.length === 0) return [];
  const commands = new Set([
    ...skill.needs.flatMap((need) =>
      need.kind === 'any-command' ? need.anyOf : need.kind === 'command' ? [need.name] : [],
    ),
    ...notes.occurrences
      .filter(({ kind, loose, example }) => kind === 'command' && !(loose && example === undefined))
      .map(({ name }) => name),
  ]);
  // pip installs libraries too, so a name in passing does not make its package a command.
  const run = new Set(
    notes.occurrences.filter(({ kind, loose }) => kind === 'command' && !loose).map(({ name }) => name),
  );
  const provided = new Map(
    notes.installs.map((line) => [line, providedBy(line, line.manager === 'pip' ? run : commands, notes)]),
  );
  pairLeftovers(provided, notes);

  const recipes = new Map<string, PackageRecipe>();
  for (const [{ manager, name, extras, cask, role, at }, provides] of provided) {
    for (const command of provides) notes.occurrences.push({ kind: 'command', name: command, role, at });
    if (manager === 'npm' && provides.length === 0 && isLoaded(name, notes))
      notes.occurrences.push({ kind: 'node', name, role, at, isGlobal: true });
    if (extras && provides.length === 0)
      recipes.set(`${manager} ${name}`, {
        kind: 'package',
        manager,
        name: name + extras,
        provides: [name],
        os: [],
        origin: 'inferred',
      });
    if (provides.length === 0 || skill.recipes.some((own) => own.kind === 'package' && own.name === name))
      continue;
    recipes.set(`${manager} ${name}`, {
      kind: 'package',
      manager,
      name: name + (extras ?? ''),
      cask,
      provides,
      os: [],
      origin: 'inferred',
    });
  }
  return [...recipes.values()].slice(0, MAX_RECIPES);
}

/** Whether a sample in one of the skill's pages loads the package, which is then a library and no command. */
function isLoaded(name: string, { files }: Notes): boolean {
  const loads = ['require("', "require('", 'from "', "from '"].map((start) => start + name + start.at(-1));
  const pages = files.listed.filter((path) => /(?<!README)\.md$/.test(path)).slice(0, MAX_PAGES);
  return pages.some((page) => loads.some((load) => files.read(page)?.includes(load)));
}

function providedBy({ manager, name }: InstallLine, commands: Set<string>, { catalog }: Notes): string[] {
  const entry = catalog.byPackage(name, manager);
  const stem = commandStem(name);
  const seen = [...commands].filter(
    (command) => entry?.commands.includes(command) || commandStem(command) === stem,
  );
  if (seen.length > 0 || manager === 'pip') return seen;
  // Nothing shows the command, so only a package that is named after a known one tells which it is.
  return isKnownCommand(name, catalog) && !isIgnoredCommand(name) ? [commandName(name)] : [];
}

/** One package whose command is unknown, and one much-used command that nothing installs, belong together. */
function pairLeftovers(provided: Map<InstallLine, string[]>, notes: Notes): void {
  const taken = new Set([...provided.values()].flat());
  const lines = [...provided.keys()].filter(
    (line) =>
      provided.get(line)?.length === 0 &&
      // pip, apt and the like install libraries as often as commands.
      RULES[line.manager].registry &&
      !/^(?:pip|gem)$/.test(line.manager) &&
      !notes.catalog.byPackage(line.name, line.manager),
  );
  const uses = notes.occurrences
    .filter(({ kind, role, loose }) => kind === 'command' && !isWeak(role) && !loose)
    .map(({ name }) => name)
    .filter(
      (name) =>
        !taken.has(name) &&
        !NOT_COMMANDS.has(name) &&
        !notes.ownCommands.has(name) &&
        !isKnownCommand(name, notes.catalog),
    );
  const [command] = uses;
  if (command === undefined || uses.length < 2 || new Set(uses).size > 1) return;
  if (new Set(lines.map(({ name }) => commandStem(name))).size === 1)
    for (const line of lines) provided.set(line, [command]);
}
