import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import debianPackages from '../../../../resources/catalog/python-debian.json';
import type { CatalogPackage } from '../../catalog/catalog.ts';
import { argumentsFor, bareName, RULES } from '../../catalog/managers/list.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import { satisfies } from '../../health/versions.ts';
import { managedVenv, type PythonEnvironment } from '../../host/python-environment.ts';
import { findDistribution, normalName, readSite, venvSites } from '../../host/site-packages.ts';
import { msg } from '../../messages/message.ts';
import type { CommandTask } from '../plan.ts';
import { linkWay } from './link-way.ts';
import type { Machine } from './machine.ts';
import { packageWay } from './package-way.ts';
import {
  basePython,
  factsOf,
  interpreterIn,
  isMadeFrom,
  linkedDir,
  linkedVenv,
  ownPython,
  readyVenv,
  siteWay,
  type Destination,
  type PythonInstaller,
} from './python-places.ts';
import { toolchainFor } from './toolchain.ts';
import {
  actionFor,
  amend,
  COST,
  isWay,
  makeWay,
  packageIn,
  type Attempt,
  type Goal,
  type Origin,
  type Refusal,
  type Way,
} from './way.ts';

// Behind the distribution's package, which the system keeps up to date.
const PYPI_COST = 20;

/** A library, to where the skill's interpreter imports from. Never into the system's folders but through its own manager. */
export async function pythonWays(
  machine: Machine,
  goal: Goal,
  requirement: string,
  python: PythonEnvironment | undefined,
  origin: Origin,
  preferred: PythonInstaller = 'pip',
): Promise<Attempt[]> {
  const through = (
    placeFor: (installer: PythonInstaller) => Promise<Destination | Refusal>,
  ): Promise<Attempt[]> =>
    Promise.all(
      (['pip', 'uv'] as const).map(async (installer) => {
        const place = await placeFor(installer);
        const way =
          'refused' in place ? place : await installWay(machine, goal, requirement, installer, place);
        return isWay(way) ? { ...way, ...origin, cost: PYPI_COST + Number(installer !== preferred) } : way;
      }),
    );
  if (python?.venv || python?.source === 'settings') {
    const ways = await through((installer) => ownPython(machine, python, installer));
    if (python.source !== 'skill') return ways;
    // The interpreter lies in the skill's folder, so to start it is to run the skill's code.
    const source = origin.source === 'inferred' ? 'inferred' : 'skill';
    return amend(ways, () => ({
      source,
      sourceText: msg('install.fromOwnPython', { source: origin.sourceText }),
    }));
  }

  const base = basePython(machine, python?.interpreter);
  const system = await distributionWays(machine, goal, requirement, base, origin);
  if (goal.state !== 'wrong-version' || !python || holds(await linkedDir(machine, base), goal))
    return [
      ...(await carriedOver(machine, goal, base)),
      ...system,
      ...(await through((installer) => linkedVenv(machine, base, installer))),
    ];
  // The wrong copy would come before Skillbar's. Only in a Python of the user's own may it be replaced.
  const isUsers = isInside(realPathOf(python.interpreter), realPathOf(machine.host.home));
  const place = isUsers ? await ownPython(machine, python, 'pip') : undefined;
  if (place && !('refused' in place))
    return amend([await installWay(machine, goal, requirement, 'pip', place)], () => origin);
  return [...system, { refused: msg('install.systemCopyWins', { name: goal.tool }) }];
}

/** Debian's package serves Debian's own Python, and has no extras. */
async function distributionWays(
  machine: Machine,
  goal: Goal,
  requirement: string,
  base: string | undefined,
  origin: Origin,
): Promise<Attempt[]> {
  const name = debianPackageOf(goal.tool);
  const isSystems = !base || realPathOf(base) === realPathOf(join(machine.host.root, 'usr/bin/python3'));
  if (!name || !isSystems || machine.systemManager !== 'apt' || requirement.includes('[')) return [];
  return [
    await packageWay(machine, { ...goal, path: undefined, guessed: false }, { manager: 'apt', name }, origin),
  ];
}

export function debianPackageOf(library: string): string | undefined {
  const name = normalName(library);
  return Object.hasOwn(debianPackages, name)
    ? debianPackages[name as keyof typeof debianPackages]
    : undefined;
}

/** Earlier versions put libraries into an environment that no agent's Python looked at. */
async function carriedOver(machine: Machine, goal: Goal, base: string | undefined): Promise<Way[]> {
  const dir = managedVenv(machine.session.places);
  if (!holds(dir, goal) || goal.wanted) return [];
  const [version = ''] = await factsOf(machine, base);
  return isMadeFrom(machine, dir, base, version)
    ? [{ ...siteWay(interpreterIn(machine, dir)), tool: goal.tool, action: 'install' }]
    : [];
}

function holds(venv: string, { tool }: Goal): boolean {
  return existsSync(venv) && findDistribution(tool, venvSites(venv).map(readSite)) !== undefined;
}

/** A command from PyPI without uv or pipx: into Skillbar's environment, with a link from the PATH. */
export async function pipToolWay(
  machine: Machine,
  goal: Goal,
  { name, toolchain }: CatalogPackage,
  origin: Origin,
): Promise<Attempt> {
  if (machine.host.os === 'win32' || !goal.command) return { refused: msg('install.pypiCommand') };
  const [version] = await factsOf(machine, basePython(machine));
  if (toolchain && version && !satisfies(version, `>=${toolchain}`))
    return { refused: msg('install.toolchainOld', { found: `python3 ${version}`, needed: toolchain }) };
  const place = await readyVenv(
    machine,
    managedVenv(machine.session.places),
    basePython(machine),
    'pip',
    goal.waiting,
  );
  if ('refused' in place) return place;

  const folder = dirname(place.interpreter);
  const isOwner = goal.path !== undefined && isInside(realPathOf(goal.path), realPathOf(folder));
  const way = await installWay(machine, goal, name, 'pip', place);
  if (!isWay(way)) return way;
  return {
    ...way,
    ...origin,
    ...(isOwner ? {} : linkWay(machine, goal, join(folder, goal.command), goal.command)),
    leaves: { command: goal.command, folder },
    cost: RULES.pip.cost + (isOwner ? COST.owner : 0),
  };
}

async function installWay(
  machine: Machine,
  goal: Goal,
  requirement: string,
  installer: PythonInstaller,
  { interpreter, before, dir, options = [] }: Destination,
): Promise<Attempt> {
  const { install, upgrade = install, reinstall = install } = RULES.pip;
  const verb = goal.state === 'wrong-version' ? upgrade : goal.state === 'broken' ? reinstall : install;
  const uv = installer === 'uv' ? await toolchainFor(machine, 'uv', undefined, goal.waiting) : undefined;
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
  const isNew = goal.state !== 'wrong-version' && goal.state !== 'broken' && !isAbsolute(name);
  return makeWay({
    tool: goal.tool,
    action: actionFor(goal),
    via: installer,
    task,
    package: { ...packageIn(task.argv, requirement), name },
    undo: isNew ? [command(['uninstall', ...(uv ? [] : ['-y']), name])] : undefined,
    fills: dir ? [dir] : undefined,
    before: [...(uv?.before ?? []), ...before],
  });
}
