import { dirname, isAbsolute, join } from 'node:path';
import debianPackages from '../../../../resources/catalog/python-debian.json';
import type { CatalogPackage } from '../../catalog/catalog.ts';
import { argumentsFor, bareName, RULES } from '../../catalog/managers/list.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { satisfies } from '../../health/versions.ts';
import { managedVenv, type PythonEnvironment } from '../../host/python-environment.ts';
import { findDistribution, normalName, readSite, venvSites } from '../../host/site-packages.ts';
import { msg } from '../../messages/message.ts';
import type { CommandTask } from '../plan.ts';
import {
  actionFor,
  amend,
  COST,
  isFix,
  makeFix,
  packageIn,
  type Candidate,
  type Origin,
  type Refusal,
  type ToolNeed,
} from './fix.ts';
import type { Machine } from './machine.ts';
import { packageFix } from './package.ts';
import { linkFix } from './path.ts';
import {
  basePython,
  factsOf,
  linkedDir,
  linkedVenv,
  ownPython,
  readyVenv,
  type Destination,
  type PythonInstaller,
} from './python-places.ts';
import { toolchainFor } from './toolchain.ts';

// Behind the distribution's package, which the system keeps up to date.
const PYPI_COST = 20;

/** A library, to where the skill's interpreter imports from. Never into the system's folders but through its own manager. */
export async function pythonFixes(
  machine: Machine,
  need: ToolNeed,
  requirement: string,
  python: PythonEnvironment | undefined,
  origin: Origin,
  preferred: PythonInstaller = 'pip',
): Promise<Candidate[]> {
  const through = (
    placeFor: (installer: PythonInstaller) => Promise<Destination | Refusal>,
  ): Promise<Candidate[]> =>
    Promise.all(
      (['pip', 'uv'] as const).map(async (installer) => {
        const place = await placeFor(installer);
        const fix =
          'refused' in place ? place : await installFix(machine, need, requirement, installer, place);
        return isFix(fix) ? { ...fix, ...origin, cost: PYPI_COST + Number(installer !== preferred) } : fix;
      }),
    );
  if (python?.venv || python?.source === 'settings') {
    const fixes = await through((installer) => ownPython(machine, python, installer));
    if (python.source !== 'skill') return fixes;
    // The interpreter lies in the skill's folder, so to start it is to run the skill's code.
    const source = origin.source === 'inferred' ? 'inferred' : 'skill';
    return amend(fixes, () => ({
      source,
      sourceText: msg('install.fromOwnPython', { source: origin.sourceText }),
    }));
  }

  const base = basePython(machine, python?.interpreter);
  const system = await distributionFixes(machine, need, requirement, base, origin);
  if (need.state !== 'wrong-version' || !python || holds(await linkedDir(machine, base), need))
    return [...system, ...(await through((installer) => linkedVenv(machine, base, installer)))];
  // The wrong copy would come before Skillbar's. Only in a Python of the user's own may it be replaced.
  const isUsers = isInside(realPathOf(python.interpreter), realPathOf(machine.host.home));
  const place = isUsers ? await ownPython(machine, python, 'pip') : undefined;
  if (place && !('refused' in place))
    return amend([await installFix(machine, need, requirement, 'pip', place)], () => origin);
  return [...system, { refused: msg('install.systemCopyWins', { name: need.tool }) }];
}

/** Debian's package serves Debian's own Python, and has no extras. */
async function distributionFixes(
  machine: Machine,
  need: ToolNeed,
  requirement: string,
  base: string | undefined,
  origin: Origin,
): Promise<Candidate[]> {
  const name = debianPackageOf(need.tool);
  if (!name || !isSystemPython(machine, base) || machine.systemManager !== 'apt' || requirement.includes('['))
    return [];
  return [await packageFix(machine, { ...need, path: undefined }, { manager: 'apt', name }, origin)];
}

/** With no interpreter it is yet to be installed, from the system's packages. */
export function isSystemPython({ host }: Machine, interpreter: string | undefined): boolean {
  return !interpreter || realPathOf(interpreter) === realPathOf(join(host.root, 'usr/bin/python3'));
}

export function debianPackageOf(library: string): string | undefined {
  const name = normalName(library);
  return Object.hasOwn(debianPackages, name)
    ? debianPackages[name as keyof typeof debianPackages]
    : undefined;
}

function holds(venv: string, { tool }: ToolNeed): boolean {
  return existsSync(venv) && findDistribution(tool, venvSites(venv).map(readSite)) !== undefined;
}

/** A command from PyPI without uv or pipx: into Skillbar's environment, with a link from the PATH. */
export async function pipToolFix(
  machine: Machine,
  need: ToolNeed,
  { name, toolchain }: CatalogPackage,
  origin: Origin,
): Promise<Candidate> {
  if (machine.host.os === 'win32' || !need.command) return { refused: msg('install.pypiCommand') };
  const [version] = await factsOf(machine, basePython(machine));
  if (toolchain && version && !satisfies(version, `>=${toolchain}`))
    return { refused: msg('install.toolchainOld', { found: `python3 ${version}`, needed: toolchain }) };
  const place = await readyVenv(
    machine,
    managedVenv(machine.session.places),
    basePython(machine),
    'pip',
    need.waiting,
  );
  if ('refused' in place) return place;

  const folder = dirname(place.interpreter);
  const isOwner = need.path !== undefined && isInside(realPathOf(need.path), realPathOf(folder));
  const fix = await installFix(machine, need, name, 'pip', place);
  if (!isFix(fix)) return fix;
  return {
    ...fix,
    ...origin,
    ...(isOwner ? {} : linkFix(machine, need, join(folder, need.command), need.command)),
    leaves: { command: need.command, folder },
    cost: RULES.pip.cost + (isOwner ? COST.owner : 0),
  };
}

async function installFix(
  machine: Machine,
  need: ToolNeed,
  requirement: string,
  installer: PythonInstaller,
  { interpreter, before, dir, options = [] }: Destination,
): Promise<Candidate> {
  const { install, upgrade = install, reinstall = install } = RULES.pip;
  const verb = need.state === 'wrong-version' ? upgrade : need.state === 'broken' ? reinstall : install;
  const uv = installer === 'uv' ? await toolchainFor(machine, 'uv', undefined, need.waiting) : undefined;
  if (uv && 'refused' in uv) return uv;
  const command = ([word = '', ...args]: string[]): CommandTask => ({
    kind: 'command',
    argv: uv
      ? ['uv', 'pip', word, '--python', interpreter, ...args]
      : [interpreter, '-m', 'pip', word, ...args],
    pathFirst: uv?.pathFirst,
  });
  const task = command([...argumentsFor('pip', verb, [requirement]), ...options]);
  const name = bareName('pip', requirement);
  const isNew = need.state !== 'wrong-version' && need.state !== 'broken' && !isAbsolute(name);
  return makeFix({
    tool: need.tool,
    action: actionFor(need),
    via: installer,
    task,
    package: { ...packageIn(task.argv, requirement), name },
    undo: isNew ? [command(['uninstall', ...(uv ? [] : ['-y']), name])] : undefined,
    fills: dir ? [dir] : undefined,
    before: [...(uv?.before ?? []), ...before],
  });
}
