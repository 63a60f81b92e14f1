import { isAbsolute, join } from 'node:path';
import type { CatalogPackage } from '../../catalog/catalog.ts';
import { argumentsFor, bareName, programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import { entriesOf, realPathOf, textOf } from '../../files/disk.ts';
import { satisfies } from '../../health/versions.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Env } from '../../process/system.ts';
import { shellWords } from '../../text/shell-words.ts';
import { describeTask } from '../describe-task.ts';
import type { Argv } from '../plan.ts';
import {
  actionFor,
  CATALOG,
  COST,
  isFix,
  makeFix,
  packageIn,
  type Candidate,
  type Origin,
  type Refusal,
  type ToolNeed,
} from './fix.ts';
import { usesManager, type Machine } from './machine.ts';
import { offerOf } from './offers.ts';
import { linkFix, linksFix, reach } from './path.ts';
import { prerequisite, toolchainFor, type Toolchain } from './toolchain.ts';

/** One package through one manager, with all that this takes here. The name has been validated. */
export async function packageFix(
  machine: Machine,
  need: ToolNeed,
  item: CatalogPackage,
  origin: Origin,
): Promise<Candidate> {
  const { host } = machine;
  const { manager } = item;
  const rules = RULES[manager];
  if (!usesManager(machine, manager)) return { refused: msg('install.otherManager', { manager }) };
  if (item.cask && host.os !== 'darwin') return { refused: msg('install.caskNeedsMac') };

  const toolchain = await toolchainFor(machine, manager, item.toolchain, need.waiting);
  if ('refused' in toolchain) return toolchain;
  if (rules.notAsRoot && host.isRoot) return { refused: rules.notAsRoot };
  const offer = await checkOffer(machine, need, item);
  if ('refused' in offer) return offer;
  const owner = ownerOf(need, item);
  const isOwner = owner !== undefined;
  const words = argumentsOf(need, { ...item, name: owner ?? item.name }, isOwner);
  // A new machine has nothing to lose, and its script is read by people.
  const args = machine.isBare ? words.filter((word) => word !== '--no-remove') : words;
  const asRoot = rules.distros ? rootPrefix(machine) : [];
  if (!asRoot) {
    // Advice reaches agents, which are never handed a package that only a skill names.
    const isSure = origin.source === 'catalog' && !offer.doubt;
    const line = describeTask({ kind: 'command', argv: [programOf(manager), ...args] }, host);
    return { refused: msg('install.noSudo', { manager }), asRoot: isSure ? line : undefined };
  }
  const lacksLinker = rules.toolchain?.links && host.os === 'linux' && !machine.find('cc');
  const compiler = lacksLinker ? [await prerequisite(machine, 'cc', [...need.waiting, manager])] : [];
  if (!compiler.every(isFix)) return { refused: msg('install.noCompiler', { manager }) };

  const name = bareName(manager, item.name);
  // One package may hold two of the catalog's tools, as ImageMagick holds `convert` and `magick`.
  const own = machine.catalog.byCommand(need.command ?? '');
  const entry = own?.packages.some((each) => each.name === item.name)
    ? own
    : machine.catalog.byPackage(name, manager);
  const commands = entry?.commands ?? (need.command ? [need.command] : []);
  const landing = (await rules.landing?.(machine, toolchain.file, { name, commands, cask: item.cask })) ?? {};
  const { program = programOf(manager), pathFirst } = toolchain;
  const argvOf = (line: string[]): Argv => [...asRoot, ...line] as Argv;
  const { options = [], installOptions = [] } = landing;
  const argv = argvOf([program, ...args, ...options, ...installOptions]);
  const renamed = !landing.prefix && need.command && item.renames?.[need.command];
  const command = renamed || need.command;
  const { after, doubt } =
    renamed && need.command
      ? linkFix(machine, need, landing.folder ? join(landing.folder, renamed) : renamed, need.command)
      : landing.prefix
        ? linksFix(machine, need, landing.prefix, commands)
        : reach(machine, isOwner && !landing.options ? undefined : landing.folder, need);
  const path = renamed ? undefined : need.path;
  const shadow = path && !isOwner && !landing.folder ? msg('install.oldCopyAhead', { path }) : undefined;
  const behind = path && after.length > 0 ? msg('install.oldCopyBehind', { path }) : undefined;
  const needsRoot = Boolean(rules.distros ?? rules.asAdministrator);
  const preparations = (rules.preparations?.(machine, toolchain.file, item.name) ?? []).map((each) =>
    makeFix({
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
  const removal = !isOwner && !isAbsolute(name) && removalOf(manager, program, name);
  const file = !rules.remove && landing.folder && command ? join(landing.folder, command) : undefined;
  const filled = landing.prefix ?? file;

  return makeFix({
    ...origin,
    tool: need.tool,
    action: actionFor(need),
    via: manager,
    task: { kind: 'command', argv, env: variablesFor(item, toolchain), pathFirst },
    package: rules.oneAtATime ? { name } : { ...packageIn(argv, item.name), name, with: item.with },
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
      (need.waiting.length > 0 ? shadow : undefined),
    leaves: command ? { command, folder: landing.folder } : undefined,
    before: [...toolchain.before, ...compiler, ...preparations],
    after,
    cost:
      rules.cost +
      (asRoot.length === 0 ? 0 : maySudo(machine) ? COST.sudo : COST.noSudo) +
      (isOwner ? COST.owner : 0) +
      (offer.cost ?? 0) +
      (landing.cost ?? 0),
  });
}

function removalOf(manager: Manager, program: string, name: string): string[] | undefined {
  const { remove, removalCheck } = RULES[manager];
  const wordsOf = (line: string): string[] => argumentsFor(manager, line.replace('PROGRAM', program), [name]);
  if (!remove || !removalCheck) return remove ? wordsOf(remove) : undefined;
  return ['sh', '-c', [removalCheck, remove].map((line) => shellWords(wordsOf(line))).join(' && ')];
}

/** The package to upgrade or reinstall, when this manager installed the copy that is there. */
function ownerOf({ path, state }: ToolNeed, { manager, name }: CatalogPackage): string | undefined {
  const match = path && RULES[manager].owns?.exec(realPathOf(path).replaceAll('\\', '/'));
  if (!match) return undefined;
  const holder = match.groups?.name;
  if (!holder || holder === name.split('/').at(-1)) return name;
  // Homebrew's node@20 is a formula of its own. It can be reinstalled, but only `node` is newer.
  return state === 'broken' && holder.startsWith(`${name}@`) ? holder : undefined;
}

function argumentsOf(
  { state, wanted }: ToolNeed,
  { manager, name, cask, with: others = [] }: CatalogPackage,
  isOwner: boolean,
): string[] {
  const { registry, install, upgrade = install, reinstall = install } = RULES[manager];
  if (registry === 'node' && wanted && !isAbsolute(name) && name === bareName(manager, name)) {
    const hasCeiling = !satisfies('99999.0.0', wanted) && /^[\dx .<>=^~|*-]+$/.test(wanted);
    return argumentsFor(manager, install, [
      hasCeiling ? `${name}@${wanted}` : state === 'missing' ? name : `${name}@latest`,
    ]);
  }
  const args = argumentsFor(manager, !isOwner ? install : state === 'broken' ? reinstall : upgrade, [
    name,
    ...others,
  ]);
  return cask ? args.toSpliced(1, 0, '--cask') : args;
}

/** Holds what the manager would install against the version that is wanted. */
async function checkOffer(
  machine: Machine,
  { tool, version, wanted, waiting }: ToolNeed,
  { manager, name }: CatalogPackage,
): Promise<{ doubt?: Text; cost?: number } | Refusal> {
  const { registry, distros, offers } = RULES[manager];
  const offer = await offerOf(machine, manager, name);
  if (offer === 'none') return { doubt: msg('install.notOffered', { manager, name }) };
  if (!wanted || (offer !== 'unknown' && satisfies(offer.version, wanted))) return {};
  if (offer !== 'unknown')
    return { refused: msg('install.offerTooOld', { name, manager, version: offer.version, wanted }) };
  if (version && isTooNew(version, wanted) && registry !== 'node')
    return { refused: msg('install.tooNew', { found: `${tool} ${version}`, manager }) };
  // A distribution's toolchain is often years old, which the steps that wait for it cannot risk.
  // An export keeps to its Python all the same, since no other finds the libraries that it takes from there.
  const isExported = machine.isBare && !/^python3?$/.test(tool);
  if (!distros || (waiting.length === 0 && !isExported)) return {};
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
  const mayBeOld = version ? !satisfies(version, `>=${toolchain ?? 0}`) : before.some((fix) => fix.needsRoot);
  return toolchain && mayBeOld ? RULES[manager].toolchain?.fetchesNewer : undefined;
}

/** A part of a tool that Debian ships apart, such as Python's tkinter. */
export function addOnFix(machine: Machine, name: string): Promise<Candidate> {
  return packageFix(
    machine,
    { tool: name, state: 'missing', waiting: [] },
    { manager: 'apt', name },
    CATALOG,
  );
}

/** What goes before a command that needs root. Undefined when there is no way to become root. */
export function rootPrefix(machine: Machine): string[] | undefined {
  if (machine.host.isRoot) return [];
  const program = ['sudo', 'doas'].find((name) => machine.find(name));
  return program ? [program] : undefined;
}

/**
 * Whether sudo will probably take this user: by an administrators' group, or a rule file of the user's name.
 * Sudo itself is not asked, since it reports those that it refuses to the administrator.
 */
export function maySudo({ host, env, once }: Machine): boolean {
  return once('may sudo', () => {
    const [user, groups] = [env.USER ?? env.LOGNAME, textOf(join(host.root, 'etc/group'))];
    if (!user || groups === undefined) return true;
    const members = [...groups.matchAll(/^(?:sudo|wheel|admin):.*:(.*)$/gm)].flatMap(([, names = '']) =>
      names.split(','),
    );
    return (
      members.includes(user) ||
      entriesOf(join(host.root, 'etc/sudoers.d')).some((name) => name.includes(user))
    );
  });
}
