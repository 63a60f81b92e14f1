import { dirname, join } from 'node:path';
import type { CatalogPackage } from '../../catalog/catalog.ts';
import { argumentsFor, RULES } from '../../catalog/managers/list.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import { satisfies } from '../../health/versions.ts';
import type { PythonEnvironment } from '../../host/python-environment.ts';
import { msg } from '../../messages/message.ts';
import type { Argv } from '../plan.ts';
import { linkWay } from './link-way.ts';
import type { Machine } from './machine.ts';
import {
  basePython,
  factsOf,
  managed,
  ownPython,
  unseenNote,
  type Destination,
  type PythonInstaller,
} from './python-places.ts';
import { toolchainFor } from './toolchain.ts';
import { actionFor, COST, isWay, makeWay, type Attempt, type Goal, type Origin } from './way.ts';

/** A library, into the environment that the skill uses, or else into Skillbar's. Never into the system's. */
export async function pythonWays(
  machine: Machine,
  goal: Goal,
  requirement: string,
  python: PythonEnvironment | undefined,
  origin: Origin,
  preferred: PythonInstaller = 'pip',
): Promise<Attempt[]> {
  const isOwn =
    python !== undefined && python.source !== 'managed' && (python.venv || python.source === 'settings');
  return Promise.all(
    (['pip', 'uv'] as const).map(async (installer): Promise<Attempt> => {
      const place = isOwn
        ? await ownPython(machine, python, installer)
        : await managed(machine, installer, []);
      if ('refused' in place) return place;
      const way = await installWay(machine, goal, requirement, installer, place);
      if (!isWay(way)) return way;
      const cost = way.cost + (installer === preferred ? 0 : 1);
      if (python?.source !== 'skill')
        return {
          ...way,
          ...origin,
          cost,
          notes: isOwn ? [] : [machine.once('unseen note', () => unseenNote(machine))],
        };
      // The interpreter lies in the skill's folder, so to start it is to run the skill's code.
      const source = origin.source === 'inferred' ? 'inferred' : 'skill';
      return {
        ...way,
        source,
        sourceText: msg('install.fromOwnPython', { source: origin.sourceText }),
        cost,
      };
    }),
  );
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
  const place = await managed(machine, 'pip', goal.waiting);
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
  { interpreter, before, options = [] }: Destination,
): Promise<Attempt> {
  const { install, upgrade = install, reinstall = install } = RULES.pip;
  const verb = goal.state === 'wrong-version' ? upgrade : goal.state === 'broken' ? reinstall : install;
  const args = [...argumentsFor('pip', verb, [requirement]), ...options];
  const common = { tool: goal.tool, action: actionFor(goal), via: installer };
  if (installer === 'pip')
    return makeWay({
      ...common,
      task: { kind: 'command', argv: [interpreter, '-m', 'pip', ...args] },
      before,
    });

  const uv = await toolchainFor(machine, 'uv', undefined, goal.waiting);
  if ('refused' in uv) return uv;
  const argv: Argv = ['uv', 'pip', 'install', '--python', interpreter, ...args.slice(1)];
  const task = { kind: 'command', argv, pathFirst: uv.pathFirst } as const;
  return makeWay({ ...common, task, before: [...uv.before, ...before] });
}
