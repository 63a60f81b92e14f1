import { resolve } from 'node:path';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import {
  bareName,
  isPackageName,
  MANAGERS,
  programOf,
  RULES,
  type Manager,
} from '../../catalog/managers/list.ts';
import { statOf } from '../../files/disk.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import { normalName } from '../../host/site-packages.ts';
import { msg } from '../../messages/message.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { Skill } from '../../skills/skill.ts';
import { oneLine, plainText } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { catalogFixes, familyFixes } from './catalog.ts';
import { skillDownloadFix } from './download.ts';
import { actionFor, amend, COST, isFix, makeFix, type Candidate, type Origin, type ToolNeed } from './fix.ts';
import type { Machine } from './machine.ts';
import { packageFix } from './package.ts';
import { readInstallLine, type ReadRecipe } from './read-install-line.ts';

type PackageRecipe = Extract<ReadRecipe, { kind: 'package' }>;

/** The catalog's fixes for a tool, and those that the skill's recipes add. */
export async function toolFixes(
  machine: Machine,
  need: ToolNeed,
  skill: Skill,
  recipes: Recipe[],
): Promise<Candidate[]> {
  const { catalog } = machine;
  const packages = recipes.filter((recipe) => recipe.kind === 'package');
  const named = packages.map(({ manager }) => manager);
  const own = need.command ? catalog.byCommand(need.command) : undefined;
  // The catalog's name for a package on this system stands in for the skill's name for it on another.
  const entries = own ? [own] : packages.flatMap((recipe) => entryOf(machine, recipe) ?? []);
  const candidates = await Promise.all([
    ...[...new Set(entries)].map((entry) => catalogFixes(machine, need, withExtras(entry, packages), named)),
    ...recipes.map(async (recipe) => {
      const origin = originOf(skill, recipe.origin);
      if (recipe.kind === 'package') return packageRecipeFixes(machine, need, skill, recipe, entries, named);
      if (recipe.kind === 'download') return skillDownloadFix(machine, need, skill, recipe, origin);
      return recipe.kind === 'shell' ? shellFix(machine, need, skill, recipe.text, origin) : [];
    }),
  ]);
  return candidates.flat();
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

/** Where the skill asks for extras, only PyPI has them, so the entry's other packages would leave it broken. */
function withExtras(entry: CatalogEntry, recipes: PackageRecipe[]): CatalogEntry {
  const extrasIn = (name: string): string[] => /\[([\w.,-]+)\]/.exec(name)?.[1]?.split(',') ?? [];
  const packages = entry.packages.flatMap((item) => {
    if (RULES[item.manager].registry !== 'python') return [];
    const bare = bareName(item.manager, item.name);
    const asked = recipes.filter(({ name }) => normalName(bareName('pip', name)) === normalName(bare));
    const extras = asked.flatMap(({ name }) => extrasIn(name));
    const all = new Set([...extrasIn(item.name), ...extras]);
    return extras.length > 0 ? { ...item, name: `${bare}[${[...all].join()}]` } : [];
  });
  return packages.length > 0 ? { ...entry, packages, downloads: [] } : entry;
}

export function originOf(skill: Skill, origin: Recipe['origin']): Origin {
  const name = oneLine(skill.name, 60);
  return origin === 'declared'
    ? { source: 'skill', sourceText: msg('install.fromSkill', { name }) }
    : { source: 'inferred', sourceText: msg('install.fromFiles', { name }) };
}

async function packageRecipeFixes(
  machine: Machine,
  need: ToolNeed,
  skill: Skill,
  recipe: PackageRecipe,
  entries: CatalogEntry[],
  named: Manager[],
): Promise<Candidate[]> {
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
  const fixes = await familyFixes(machine, need, { manager, name, cask, toolchain }, origin, named);
  const others = await Promise.all(
    alongside.map((tool) =>
      packageFix(machine, { tool, state: 'missing', waiting: [] }, { manager, name: tool, cask }, origin),
    ),
  );
  const letters = (text: string): string => text.toLowerCase().replaceAll(/[^a-z\d]/g, '');
  const isGuess = recipe.provides.length === 0 && !entry && !letters(name).includes(letters(need.tool));
  const doubt = isGuess ? msg('install.providesUnsure', { name, tool: need.tool }) : undefined;
  return amend(fixes, (fix) => ({
    doubt: fix.doubt ?? doubt,
    before: [...fix.before, ...others.filter(isFix)],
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

const FIRST_WORDS = /(?:^|&&|;|\n)\s*(?:sudo\s+)?([\w-]+)(?=\s)/g;
const FETCHERS = ['curl', 'wget', 'git'];

/** A skill's own shell text, unless it could not be shown as it is, or plainly could not work here. */
export function shellFix(
  machine: Machine,
  need: ToolNeed,
  skill: Skill,
  written: string,
  origin: Origin,
): Candidate {
  // It runs in the skill's folder, which `.` names where the full path would need quoting.
  const folder = shellWord(skill.dir) === skill.dir ? skill.dir : '.';
  const text = written.replaceAll('\r\n', '\n').replaceAll('{baseDir}', folder).trim();
  if (plainText(text) !== text) return { refused: msg('install.shellUnprintable') };
  if (/break[-_]system[-_]packages/i.test(text)) return { refused: msg('install.shellBreaksPython') };

  const programs = [...text.matchAll(FIRST_WORDS)]
    .map(([, word = '']) => word)
    .filter((word) => FETCHERS.includes(word) || managerRunAs(word));
  const needsRoot = /(?:^|[\s|&;])sudo\s/.test(text);
  // A later program may be one that the text installs, and `||` offers another way.
  const first = text.includes('||') ? [] : [...programs.slice(0, 1), ...(needsRoot ? ['sudo'] : [])];
  const absent = first.find((program) => !machine.find(program));
  if (absent) return { refused: msg('install.shellNeeds', { program: absent }) };
  const [program = ''] = first;
  const manager = managerRunAs(program);
  const { distros, notAsRoot } = manager ? RULES[manager] : {};
  if (distros && !needsRoot && !machine.host.isRoot)
    return { refused: msg('install.shellNoSudo', { program }) };
  if (notAsRoot && machine.host.isRoot) return { refused: notAsRoot };
  return makeFix({
    ...origin,
    tool: need.tool,
    action: actionFor(need),
    via: 'shell',
    task: { kind: 'shell', text, cwd: skill.dir },
    needsRoot,
    notes: [msg('install.shellText')],
    cost: COST.shell,
  });
}

function managerRunAs(program: string): Manager | undefined {
  const line = `${program} install`;
  return MANAGERS.find(
    (manager) => programOf(manager) === program || manager === program || RULES[manager].line?.test(line),
  );
}
