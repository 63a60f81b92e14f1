import { isAbsolute, join } from 'node:path';
import type { CatalogPackage } from '../../catalog/catalog.ts';
import { argumentsFor, bareName, programOf, RULES } from '../../catalog/managers/list.ts';
import { realPathOf } from '../../files/disk.ts';
import { satisfies } from '../../health/versions.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Env } from '../../process/system.ts';
import { describeTask } from '../describe-task.ts';
import type { Argv } from '../plan.ts';
import { linksWay, linkWay } from './link-way.ts';
import { usesManager, type Machine } from './machine.ts';
import { offerOf } from './offers.ts';
import { reach } from './path-way.ts';
import { maySudo, rootPrefix } from './root-rights.ts';
import { prerequisite, toolchainFor, type Toolchain } from './toolchain.ts';
import {
  actionFor,
  COST,
  isWay,
  makeWay,
  packageIn,
  type Attempt,
  type Goal,
  type Origin,
  type Refusal,
} from './way.ts';

/** One package through one manager, with all that this takes here. The name has been validated. */
export async function packageWay(
  machine: Machine,
  goal: Goal,
  item: CatalogPackage,
  origin: Origin,
): Promise<Attempt> {
  const { host } = machine;
  const { manager } = item;
  const rules = RULES[manager];
  if (!usesManager(machine, manager)) return { refused: msg('install.otherManager', { manager }) };
  if (item.cask && host.os !== 'darwin') return { refused: msg('install.caskNeedsMac') };

  const toolchain = await toolchainFor(machine, manager, item.toolchain, goal.waiting);
  if ('refused' in toolchain) return toolchain;
  if (rules.notAsRoot && host.isRoot) return { refused: rules.notAsRoot };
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
    return { refused: msg('install.noSudo', { manager }), asRoot: isSure ? line : undefined };
  }
  const lacksLinker = rules.toolchain?.links && host.os === 'linux' && !machine.find('cc');
  const compiler = lacksLinker ? [await prerequisite(machine, 'cc', [...goal.waiting, manager])] : [];
  if (!compiler.every(isWay)) return { refused: msg('install.noCompiler', { manager }) };

  const name = bareName(manager, item.name);
  // One package may hold two of the catalog's tools, as ImageMagick holds `convert` and `magick`.
  const own = machine.catalog.byCommand(goal.command ?? '');
  const entry = own?.packages.some((each) => each.name === item.name)
    ? own
    : machine.catalog.byPackage(name, manager);
  const commands = entry?.commands ?? (goal.command ? [goal.command] : []);
  const landing = (await rules.landing?.(machine, toolchain.file, { name, commands })) ?? {};
  const { program = programOf(manager), pathFirst } = toolchain;
  const argvOf = (words: string[]): Argv => [...asRoot, ...words] as Argv;
  const argv = argvOf([program, ...args, ...(landing.options ?? [])]);
  const renamed = !landing.prefix && goal.command && item.renames?.[goal.command];
  const command = renamed || goal.command;
  const { after, doubt } =
    renamed && goal.command
      ? linkWay(machine, goal, landing.folder ? join(landing.folder, renamed) : renamed, goal.command)
      : landing.prefix
        ? linksWay(machine, goal, landing.prefix, commands)
        : reach(machine, isOwner && !landing.options ? undefined : landing.folder, goal);
  const path = renamed ? undefined : goal.path;
  const shadow = path && !isOwner && !landing.folder ? msg('install.oldCopyAhead', { path }) : undefined;
  const behind = path && after.length > 0 ? msg('install.oldCopyBehind', { path }) : undefined;
  const needsRoot = Boolean(rules.distros ?? rules.asAdministrator);
  const preparations = (rules.preparations?.(machine, toolchain.file, item.name) ?? []).map((each) =>
    makeWay({
      ...(each.isOwn ? {} : origin),
      tool: each.tool,
      action: 'prepare',
      via: manager,
      task: { kind: 'command', argv: argvOf([each.program ?? program, ...each.args]) },
      needsRoot,
      optional: each.optional,
    }),
  );
  // What was there before stays. Go has no command to remove a program, which is one file.
  const removal =
    rules.remove &&
    !isOwner &&
    !isAbsolute(name) &&
    argumentsFor(manager, rules.remove.replace('PROGRAM', program), [name]);
  const options = landing.options?.filter((option) => !option.startsWith('--allow-scripts')) ?? [];
  const file = !rules.remove && landing.folder && command ? join(landing.folder, command) : undefined;
  const filled = landing.prefix ?? file;

  return makeWay({
    ...origin,
    tool: goal.tool,
    action: actionFor(goal),
    via: manager,
    task: { kind: 'command', argv, env: variablesFor(item, toolchain), pathFirst },
    package: rules.oneAtATime ? { name } : { ...packageIn(argv, item.name), name },
    undo: removal ? [{ kind: 'command', argv: argvOf([...removal, ...options]), pathFirst }] : undefined,
    touches: landing.touches,
    fills: filled ? [filled] : undefined,
    needsRoot,
    notes: [landing.note, rules.asAdministrator, shadow, behind].filter((note) => note !== undefined),
    doubt:
      toolchain.doubt ??
      offer.doubt ??
      landing.doubt ??
      doubt ??
      (goal.waiting.length > 0 ? shadow : undefined),
    leaves: command ? { command, folder: landing.folder } : undefined,
    before: [...toolchain.before, ...compiler, ...preparations],
    after,
    cost:
      rules.cost +
      (asRoot.length === 0 ? 0 : maySudo(machine) ? COST.sudo : COST.noSudo) +
      (isOwner ? COST.owner : 0) +
      (offer.cost ?? 0),
  });
}

function argumentsOf(
  { state, wanted }: Goal,
  { manager, name, cask }: CatalogPackage,
  isOwner: boolean,
): string[] {
  const { registry, install, upgrade = install, reinstall = install } = RULES[manager];
  if (registry === 'node' && wanted && !isAbsolute(name) && name === bareName(manager, name)) {
    const hasCeiling = !satisfies('99999.0.0', wanted) && /^[\dx .<>=^~|*-]+$/.test(wanted);
    return argumentsFor(manager, install, [
      hasCeiling ? `${name}@${wanted}` : state === 'missing' ? name : `${name}@latest`,
    ]);
  }
  const args = argumentsFor(manager, !isOwner ? install : state === 'broken' ? reinstall : upgrade, [name]);
  return cask ? args.toSpliced(1, 0, '--cask') : args;
}

/** Holds what the manager would install against the version that is wanted. */
async function checkOffer(
  machine: Machine,
  { tool, version, wanted, waiting, guessed }: Goal,
  { manager, name }: CatalogPackage,
): Promise<{ doubt?: Text; cost?: number } | Refusal> {
  const { registry, distros, offers } = RULES[manager];
  // In a container apt takes over a second to answer, which a scan spends only on a bound that a skill declares.
  const isWorthIt = machine.checksNames || (wanted && !guessed && waiting.length === 0);
  const offer = isWorthIt ? await offerOf(machine, manager, name) : 'unknown';
  if (offer === 'none') return { doubt: msg('install.notOffered', { manager, name }) };
  if (!wanted || (offer !== 'unknown' && satisfies(offer.version, wanted))) return {};
  if (offer !== 'unknown')
    return { refused: msg('install.offerTooOld', { name, manager, version: offer.version, wanted }) };
  if (version && isTooNew(version, wanted) && registry !== 'node')
    return { refused: msg('install.tooNew', { found: `${tool} ${version}`, manager }) };
  // A distribution's toolchain is often years old, which the steps that wait for it cannot risk.
  // An export keeps to its Python all the same, since no other finds the libraries that it takes from there.
  const isExported = machine.isBare && !/^python3?$/.test(tool);
  // A copy that is too old is likely the distribution's own.
  const isUnaskedUpgrade = !machine.isBare && !isWorthIt && version !== undefined;
  const isRisky = waiting.length > 0 || isExported || isUnaskedUpgrade;
  if (!isRisky || !distros) return {};
  return offers ? { doubt: msg('install.offerUnsure', { manager, name, wanted }) } : { cost: COST.download };
}

function isTooNew(version: string, wanted: string): boolean {
  const ceilings = wanted.includes('||') ? [] : (wanted.match(/<=?\s*[^\s,]+/g) ?? []);
  return ceilings.some((ceiling) => !satisfies(version, ceiling));
}

function variablesFor(
  { manager, toolchain }: CatalogPackage,
  { version, before }: Toolchain,
): Env | undefined {
  const mayBeOld = version ? !satisfies(version, `>=${toolchain ?? 0}`) : before.some((way) => way.needsRoot);
  return toolchain && mayBeOld ? RULES[manager].toolchain?.fetchesNewer : undefined;
}
