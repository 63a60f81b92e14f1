import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';

import type { CatalogPackage } from '../../catalog/catalog.ts';
import { satisfies } from '../../health/versions.ts';
import { realPathOf } from '../../files/disk.ts';
import { describeTask } from '../describe-task.ts';
import type { Argv } from '../plan.ts';
import { aptLists, aptOffer } from './apt-lists.ts';
import { clearOfRivals, landingOf } from './landing.ts';
import { linkWay } from './link-way.ts';
import type { Machine } from './machine.ts';
import { MANAGER_RULES, NODE_MANAGERS, programOf } from './managers.ts';
import { bareName } from './package-names.ts';
import { reach } from './path-way.ts';
import { pipToolWay } from './python-ways.ts';
import { prerequisite, toolchainFor, type Toolchain } from './toolchain.ts';
import {
  actionFor,
  COST,
  makeWay,
  type Attempt,
  type Goal,
  type Origin,
  type Refusal,
  type Way,
} from './way.ts';

const BREW_AS_ROOT = 'Homebrew refuses to run as root, so run this as the user who owns Homebrew';

/** One package through one manager, with all that this takes here. The name has been validated. */
export async function packageWay(
  machine: Machine,
  goal: Goal,
  item: CatalogPackage,
  origin: Origin,
): Promise<Attempt> {
  const { host } = machine;
  const { manager } = item;
  const rules = MANAGER_RULES[manager];
  if (rules.distros ? machine.systemManager !== manager : rules.os?.includes(host.os) === false)
    return { refused: `this system does not use ${manager}` };
  if (item.cask && host.os !== 'darwin') return { refused: 'a Homebrew cask needs macOS' };
  if (manager === 'pip') return pipToolWay(machine, goal, item, origin);

  const toolchain = await toolchainFor(machine, manager, item.toolchain, goal.waiting);
  if ('refused' in toolchain) return toolchain;
  if (manager === 'brew' && host.isRoot) return { refused: BREW_AS_ROOT };
  const offer = await checkOffer(machine, goal, item);
  if ('refused' in offer) return offer;
  const isOwner =
    goal.path !== undefined && rules.owns?.test(realPathOf(goal.path).replaceAll('\\', '/')) === true;
  const args = argumentsOf(goal, item, isOwner);
  const asRoot = rules.distros ? rootPrefix(machine) : [];
  if (!asRoot) {
    // Advice reaches agents, which are never handed a package that only a skill names.
    const isSure = origin.source === 'catalog' && !offer.doubt;
    const line = describeTask({ kind: 'command', argv: [programOf(manager), ...args] }, host);
    return { refused: `${manager} needs root, and there is no sudo`, asRoot: isSure ? line : undefined };
  }
  const linker = manager === 'cargo' && host.os === 'linux' && !machine.find('cc');
  const compiler = linker ? await prerequisite(machine, 'cc', [...goal.waiting, manager]) : undefined;
  if (compiler && 'refused' in compiler) return { refused: 'cargo needs a C compiler, and there is none' };

  const usual = await landingOf(machine, manager, toolchain.file);
  const landing = manager === 'npm' ? clearOfRivals(machine, usual, item.name, goal.command) : usual;
  const argv = [...asRoot, programOf(manager), ...args, ...(landing.options ?? [])] as Argv;
  const renamed = goal.command && item.renames?.[goal.command];
  const command = renamed || goal.command;
  const { after, doubt } =
    renamed && goal.command
      ? linkWay(machine, goal, renamed, goal.command)
      : reach(machine, isOwner && !landing.options ? undefined : landing.folder, goal);
  const isBehind = goal.path && !isOwner && !landing.folder && !renamed;
  const shadow = isBehind
    ? `${goal.path} stays, and wins for as long as its folder comes first on the PATH.`
    : undefined;

  return makeWay({
    ...origin,
    tool: goal.tool,
    action: actionFor(goal),
    via: manager,
    task: { kind: 'command', argv, env: goVariables(item, toolchain), pathFirst: toolchain.pathFirst },
    needsRoot: rules.distros !== undefined || manager === 'choco',
    notes: [
      landing.note,
      manager === 'choco' && 'Chocolatey needs Skillbar to be run as administrator.',
      shadow,
      goal.path && after.length > 0 && !renamed && `${goal.path} stays, but new shells get this copy first.`,
    ].filter((note) => typeof note === 'string'),
    doubt:
      toolchain.doubt ??
      offer.doubt ??
      landing.doubt ??
      doubt ??
      (goal.waiting.length > 0 ? shadow : undefined),
    leaves: command ? { command, folder: landing.folder } : undefined,
    before: [
      ...toolchain.before,
      ...(compiler ? [compiler] : []),
      ...sources(machine, item, toolchain, asRoot, origin),
    ],
    after,
    cost: rules.cost + (asRoot.length > 0 ? COST.sudo : 0) + (isOwner ? COST.owner : 0) + (offer.cost ?? 0),
  });
}

function rootPrefix(machine: Machine): string[] | undefined {
  if (machine.host.isRoot) return [];
  const program = ['sudo', 'doas'].find((name) => machine.find(name));
  return program ? [program] : undefined;
}

function argumentsOf(
  { state, wanted }: Goal,
  { manager, name, cask }: CatalogPackage,
  isOwner: boolean,
): string[] {
  const { install, upgrade = install, reinstall = install } = MANAGER_RULES[manager];
  if (NODE_MANAGERS.includes(manager) && wanted && !isAbsolute(name) && name === bareName(manager, name)) {
    const hasCeiling = !satisfies('99999.0.0', wanted) && /^[\dx .<>=^~|*-]+$/.test(wanted);
    return install(hasCeiling ? `${name}@${wanted}` : state === 'missing' ? name : `${name}@latest`);
  }
  const verb = !isOwner ? install : state === 'broken' ? reinstall : upgrade;
  // These two take the name of what is installed, not a requirement.
  const args = verb(isOwner && manager === 'pipx' ? bareName(manager, name) : name);
  return cask ? args.toSpliced(1, 0, '--cask') : args;
}

/** Holds what the manager would install against the version that is wanted. */
async function checkOffer(
  machine: Machine,
  { tool, version, wanted, waiting, guessed }: Goal,
  { manager, name }: CatalogPackage,
): Promise<{ doubt?: string; cost?: number } | Refusal> {
  // In a container apt takes over a second to answer, which a scan spends only on a bound that a skill declares.
  const isWorthIt = machine.checksNames || (wanted && !guessed && waiting.length === 0);
  const offer = manager === 'apt' && isWorthIt ? await aptOffer(machine, name) : 'unknown';
  if (offer === 'none') return { doubt: `apt's lists have no package named ${name}.` };
  if (!wanted) return {};
  if (offer !== 'unknown') {
    if (satisfies(offer.version, wanted)) return {};
    return { refused: `the newest ${name} that apt offers is ${offer.version}, not ${wanted}` };
  }
  if (version && isTooNew(version, wanted) && !NODE_MANAGERS.includes(manager))
    return { refused: `${tool} ${version} is too new already, and ${manager} installs only the newest` };
  // A distribution's toolchain is often years old, which the steps that wait for it cannot risk.
  if (waiting.length === 0 || !MANAGER_RULES[manager].distros) return {};
  return manager === 'apt' ? { doubt: `apt's ${name} may not be ${wanted}.` } : { cost: COST.download };
}

function isTooNew(version: string, wanted: string): boolean {
  const ceilings = wanted.includes('||') ? [] : (wanted.match(/<=?\s*[^\s,]+/g) ?? []);
  return ceilings.some((ceiling) => !satisfies(version, ceiling));
}

// Some distributions switch off Go's fetching of the toolchain that a module asks for.
function goVariables(
  item: CatalogPackage,
  { version, before }: Toolchain,
): Record<string, string> | undefined {
  if (item.manager !== 'go' || !item.toolchain) return undefined;
  const mayBeOld = version ? !satisfies(version, `>=${item.toolchain}`) : before.some((way) => way.needsRoot);
  return mayBeOld ? { GOTOOLCHAIN: 'auto' } : undefined;
}

/** What the manager must fetch before it knows the package: apt's lists, a tap, a bucket. A tap is the choice of whoever chose the package. */
function sources(
  machine: Machine,
  { manager, name }: CatalogPackage,
  { file }: Toolchain,
  asRoot: string[],
  origin: Origin,
): Way[] {
  const prepare = (tool: string, args: string[], rest?: Partial<Way>): Way[] => {
    const argv = [...asRoot, programOf(manager), ...args] as Argv;
    return [makeWay({ tool, action: 'prepare', via: manager, task: { kind: 'command', argv }, ...rest })];
  };
  const [owner = '', repository, formula] = name.toLowerCase().split('/');
  if (manager === 'apt' && aptLists(machine) !== 'current')
    return prepare("apt's lists", ['update'], { needsRoot: true, optional: aptLists(machine) === 'stale' });
  if (manager === 'brew' && formula && file && owner !== 'homebrew') {
    const taps = join(dirname(realPathOf(file)), '../Library/Taps');
    const tap = `${owner}/${repository}`;
    return existsSync(join(taps, owner, `homebrew-${repository}`)) ? [] : prepare(tap, ['tap', tap], origin);
  }
  if (manager === 'scoop' && repository && file && owner !== 'main')
    return existsSync(join(dirname(file), '../buckets', owner))
      ? []
      : prepare(owner, ['bucket', 'add', owner], origin);
  return [];
}
