import { dirname, join } from 'node:path';
import { isPackageName } from '../../catalog/managers/list.ts';
import { statOf } from '../../files/disk.ts';
import { inspect } from '../../health/inspection.ts';
import { isInUse, type Dependency } from '../../health/report.ts';
import type { PickedSkill } from '../../health/scanned.ts';
import { inRange, satisfies } from '../../health/versions.ts';
import {
  OWN_VENVS,
  pythonFor,
  pythonsIn,
  skillsVenv,
  venvOf,
  type PythonEnvironment,
} from '../../host/python-environment.ts';
import { normalName } from '../../host/site-packages.ts';
import { msg } from '../../messages/message.ts';
import type { Skill } from '../../skills/skill.ts';
import { oneLine } from '../../text/plain-text.ts';
import { amend, CATALOG, COST, isFix, type Candidate, type ToolNeed } from '../fixes/fix.ts';
import { libraryNeed, type Machine } from '../fixes/machine.ts';
import { dependentsOf, offerOf } from '../fixes/offers.ts';
import { interpreterIn, type PythonInstaller } from '../fixes/python-places.ts';
import { debianPackageOf, isSystemPython, pythonFixes } from '../fixes/python.ts';
import { originOf } from '../fixes/skill.ts';
import { isPythonLibrary, type Gap } from '../gap.ts';

// Current releases on PyPI commonly need a newer one of these than a stable Debian has, which no skill says.
const OUTGROWN =
  'anyio google-auth grpcio httpx jsonschema protobuf pydantic starlette torch typing-extensions uvicorn websockets';

/** For each library that is needed in each Python, the version bounds that it must keep to, and the skill that set each. */
export type Bounds = Map<string, Map<string, string>>;

/** One Python holds one version of a library. Where bounds conflict, a skill that works wins, and a muted one loses. */
export function sharedBounds(rows: readonly PickedSkill[]): Bounds {
  const bounded = rows
    .filter(({ row }) => isInUse(row))
    .flatMap(({ row }) =>
      row.dependencies
        .filter((each) => each.required && isPythonLibrary(each))
        .map((dependency) => ({
          row,
          dependency,
          order: 2 * Number(row.muted) + Number(dependency.state !== 'ok'),
        })),
    );
  const all: Bounds = new Map();
  for (const { row, dependency } of bounded.sort((a, b) => a.order - b.order)) {
    const bounds = all.get(libraryKey(dependency)) ?? new Map<string, string>();
    all.set(libraryKey(dependency), bounds);
    const added = termsOf(dependency).filter((term) => !bounds.has(term));
    if (added.length > 0 && canAllHold([...bounds.keys(), ...added]))
      for (const term of added) bounds.set(term, row.name);
  }
  return all;
}

/** All of a skill that decides how it gets a library. */
export function libraryFacts(
  machine: Machine,
  gap: Gap,
): {
  python?: PythonEnvironment;
  extras: string;
  installer?: PythonInstaller;
  isGuess?: boolean;
} {
  const {
    skill,
    dependency: { name },
  } = gap;
  const need = libraryNeed(machine, skill, 'python', name);
  const { installer, onlyImported } = need?.kind === 'python' ? need : {};
  return {
    python: pythonOf(machine, gap),
    extras: extrasOf(machine, skill, name),
    installer,
    isGuess: onlyImported,
  };
}

/** First a version that suits every skill that shares the Python. If that fails, any that suits this one. */
export async function libraryFixes(
  machine: Machine,
  gap: Gap,
  need: ToolNeed,
  all: Bounds,
): Promise<Candidate[]> {
  const { skill, dependency } = gap;
  const { name } = dependency;
  const { python, extras, installer, isGuess } = libraryFacts(machine, gap);
  const isKnown = machine.catalog.isPythonPackage(name);
  if (!isPackageName('pip', name)) return [{ refused: msg('install.badName', { manager: 'pip' }) }];
  if (!isKnown && isGuess) return [{ refused: msg('install.onlyImported') }];

  const own = termsOf(dependency);
  const shared = all.get(libraryKey(dependency)) ?? new Map<string, string>();
  const terms = [...shared.keys()];
  const clash = terms.find((_, index) => !canAllHold([...own, ...terms.slice(0, index + 1)]));
  if (clash && canAllHold(own)) {
    const other = oneLine(shared.get(clash) ?? '', 60);
    return [{ refused: msg('install.boundsConflict', { other, name, wanted: clash }) }];
  }

  const origin = isKnown ? CATALOG : originOf(skill, dependency.origin);
  const within = (wanted: string): Promise<Candidate[]> => {
    const requirement = name + extras + wanted;
    const valid = isPackageName('pip', requirement) ? requirement : name;
    return pythonFixes(machine, { ...need, wanted: wanted || undefined }, valid, python, origin, installer);
  };
  const joint = specifierOf([...terms, ...own]);
  const forAll = await within(joint);
  // Another version would break the skills that work with the copy that is there.
  if (joint === specifierOf(own) || dependency.state !== 'missing') return forAll;
  return [
    ...forAll,
    ...amend(await within(specifierOf(own)), ({ cost }) => ({ cost: cost + COST.lastResort })),
  ];
}

/**
 * Debian's copy of a library hides any other. So while a skill needs a newer one than Debian has, the packages that
 * would bring it come last: python3-reportlab brings Pillow 9, which hides the Pillow 10 from PyPI.
 */
export async function sparingLibraries(
  machine: Machine,
  all: Bounds,
  candidates: Candidate[],
): Promise<Candidate[]> {
  if (all.size === 0 || !candidates.some((each) => isFix(each) && each.via === 'apt')) return candidates;
  const bringsOldCopy = await machine.once('packages that bring an old library', async () => {
    const checked = await Promise.all(
      [...all].map(async ([key, bounds]): Promise<string[]> => {
        const [library = '', python] = key.split('\0');
        if (!isSystemPython(machine, python)) return [];
        const debian = debianPackageOf(library);
        if (debian && bounds.size === 0) return [];
        const offer = debian ? await offerOf(machine, 'apt', debian) : 'none';
        if (typeof offer === 'object' && satisfies(offer.version, [...bounds.keys()].join())) return [];
        return [library, ...OUTGROWN.split(' ')];
      }),
    );
    const tooOld = [...new Set(checked.flat())].flatMap((library) => debianPackageOf(library) ?? []).sort();
    const isBounded = [...all.values()].some(({ size }) => size > 0);
    const dependents = tooOld.length > 0 ? await dependentsOf(machine, 'apt', tooOld) : [];
    return (name: string): boolean =>
      tooOld.includes(name) || (dependents?.includes(name) ?? (isBounded && name.startsWith('python3-')));
  });
  return amend(candidates, ({ via, cost, package: own }) =>
    via === 'apt' && own && bringsOldCopy(own.name) ? { cost: cost + COST.lastResort } : {},
  );
}

function libraryKey({ name, path = '' }: Dependency): string {
  return `${normalName(name)}\0${path}`;
}

/** A range from a bare list is spelled as for semver. */
function termsOf({ wanted = '' }: Dependency): string[] {
  return wanted
    .split(/,|(?<=[\w*])\s+(?=[<>=!~])/)
    .map((term) => term.replaceAll(' ', '').replace(/^=?(?=\d)/, '=='))
    .filter((term) => term && isPackageName('pip', `a${term}`));
}

/** If any version meets all the terms, then so does one at or just after a version that they name. */
function canAllHold(terms: string[]): boolean {
  const named = terms.map((term) => /\d+(\.\d+)*/.exec(term)?.[0] ?? '0');
  const after = named.map((version) => version.replace(/\d+$/, (last) => `${Number(last) + 1}`));
  return ['0', ...named, ...after].some((version) => terms.every((term) => inRange(version, term) !== false));
}

/** Without the lower bounds that a higher one implies. */
function specifierOf(terms: string[]): string {
  const isImplied = (term: string, others: string[]): boolean =>
    term.startsWith('>=') && others.some((other) => /^[>=]=/.test(other) && satisfies(other, term));
  const kept = new Set(terms);
  for (const term of kept)
    if (
      isImplied(
        term,
        [...kept].filter((other) => other !== term),
      )
    )
      kept.delete(term);
  return [...kept].join();
}

/** What a skill asks for with a Python library, such as `[pdf]`. */
function extrasOf({ once }: Machine, skill: Skill, name: string): string {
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
  if (!path || path === own?.interpreter || path === own?.venv?.dir) return own;
  // To start a project's interpreter is to run the project's code, as it is for a skill's.
  const project = skill.project ?? machine.session.cwd;
  if (project && OWN_VENVS.some((name) => path === join(project, name)))
    return skillsVenv(path, machine.host);
  const interpreter = statOf(path)?.isDirectory() ? interpreterIn(machine, path) : path;
  return { source: 'path', interpreter, venv: venvOf(dirname(interpreter)) };
}
