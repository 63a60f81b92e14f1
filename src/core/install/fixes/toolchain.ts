import { dirname, join } from 'node:path';
import { programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import type { ToolchainRules } from '../../catalog/managers/rules.ts';
import { existsSync } from '../../files/witness.ts';
import { satisfies } from '../../health/versions.ts';
import { kegOnlyFolders } from '../../host/usual-folders.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Fix } from '../plan.ts';
import {
  because,
  clauses,
  makeFix,
  rank,
  refusalsOf,
  rootLineOf,
  type Candidate,
  type Refusal,
  type ToolNeed,
} from './fix.ts';
import type { Machine } from './machine.ts';

/** A manager that can do the job, once `before` has run. */
export interface Toolchain {
  /** Its executable, when it is there already. */
  file?: string;
  /** Its name, when it is one of the manager's other programs. */
  program?: string;
  /** Its folder, when the PATH would not lead to it. */
  pathFirst?: string;
  version?: string;
  /** It is there, but does not answer. */
  doubt?: Text;
  before: Fix[];
}

/** `minimum` is the oldest Go, Rust, Node or Python that the package takes. */
export function toolchainFor(
  machine: Machine,
  manager: Manager,
  minimum: string | undefined,
  waiting: string[],
): Promise<Toolchain | Refusal> {
  const key = `toolchain ${manager} ${minimum} ${waiting.join()}`;
  return machine.once(key, () => findToolchain(machine, manager, minimum, waiting));
}

async function findToolchain(
  machine: Machine,
  manager: Manager,
  minimum: string | undefined,
  waiting: string[],
): Promise<Toolchain | Refusal> {
  const program = programOf(manager);
  const rules = RULES[manager].toolchain ?? {};
  const { current, runtime, version: [versioned] = [program] } = rules;
  const asked = minimum ?? rules.usual;
  const needed = rules.fetchesNewer && asked && satisfies(asked, `>=${current}`) ? current : asked;
  const isEnough = (version: string): boolean => !needed || satisfies(version, `>=${needed}`);
  const copies = await copiesOf(machine, manager);
  const usable = copies.find(({ version }) => !version || isEnough(version));
  if (usable) return usable;

  const tooOld = (version: string): Text =>
    msg('install.toolchainOld', { found: `${versioned} ${version}`, needed: `${needed}` });
  const { version } = await versionOf(machine, rules);
  const old = copies[0]?.version;
  const base = old ?? version;
  if (runtime === 'apart' && base && !isEnough(base)) return { refused: tooOld(base) };
  const found = machine.find(program);
  const fault = found && (await machine.faultOf(found));
  const lack = old
    ? tooOld(old)
    : fault
      ? msg('install.managerBroken', { manager, fault })
      : msg('install.managerAbsent', { manager: RULES[manager].otherPrograms ? program : manager });
  // Where nothing says what the package needs, the copy that is there is tried.
  const otherwise = (refusal: Refusal): Toolchain | Refusal => (minimum ? undefined : copies[0]) ?? refusal;
  if (!rules.installable || waiting.includes(manager)) return otherwise({ refused: lack });

  const isBrought = runtime === 'brings-it';
  const command = isBrought ? versioned : program;
  const path = machine.find(command);
  const need: ToolNeed = {
    tool: command,
    command,
    state: !path ? 'missing' : fault && path === found ? 'broken' : 'wrong-version',
    path,
    version: path && version,
    waiting: [...waiting, manager],
  };
  const hasRuntime = isBrought && version && isEnough(version);
  const main = hasRuntime
    ? undefined
    : await newToolchain(machine, manager, need, runtime === 'apart' ? undefined : needed);
  if (main && 'refused' in main) return otherwise(because(lack, main));

  // Distributions package npm apart from Node.
  const isApart = isBrought && (!main || main.needsRoot);
  if (isApart && fault) return { refused: lack };
  const own = isApart && !found ? await prerequisite(machine, program, need.waiting) : undefined;
  if (own && 'refused' in own) return because(lack, own);
  return {
    before: [main, own].filter((fix) => fix !== undefined),
    pathFirst: folderOf(main),
  };
}

/** Where the next step finds a prerequisite's command, when the PATH would not lead to it yet. */
export function folderOf(fix: Fix | undefined): string | undefined {
  return fix?.after.length ? fix.leaves?.folder : undefined;
}

/** The best fix for a plain tool that another step relies on. */
export async function prerequisite(
  machine: Machine,
  command: string,
  waiting: string[],
  found?: Partial<ToolNeed>,
): Promise<Candidate> {
  return best(
    await machine.catalogFixes(machine, { tool: command, command, state: 'missing', waiting, ...found }),
    command,
  );
}

async function newToolchain(
  machine: Machine,
  via: Manager,
  need: ToolNeed,
  needed?: string,
): Promise<Candidate> {
  const { current, updater: [updater, ...args] = [] } = RULES[via].toolchain ?? {};
  const file = updater && need.path && join(dirname(need.path), updater);
  if (file && existsSync(file))
    return makeFix({
      tool: need.tool,
      action: 'upgrade',
      via,
      task: { kind: 'command', argv: [file, ...args] },
    });
  const atLeast = (version?: string): Promise<Candidate> =>
    machine.once(`at least ${need.tool} ${version} ${need.waiting.join()}`, async () =>
      best(await machine.catalogFixes(machine, { ...need, wanted: version && `>=${version}` }), need.tool),
    );
  if (!current || (needed && satisfies(needed, `>=${current}`))) return atLeast(needed);
  const preferred = await atLeast(current);
  return 'refused' in preferred ? atLeast(needed) : preferred;
}

function best(candidates: Candidate[], command: string): Candidate {
  const reasons = refusalsOf(candidates);
  return (
    rank(candidates)[0] ?? {
      refused: reasons.length > 0 ? clauses(reasons) : msg('install.noPackage', { command }),
      asRoot: rootLineOf(candidates),
    }
  );
}

/** The copy on the PATH, and those that the makers' installers leave off it, if they can start. */
function copiesOf(machine: Machine, manager: Manager): Promise<Toolchain[]> {
  return machine.once(`copies ${manager}`, async () => {
    const { host } = machine;
    const program =
      [programOf(manager), ...(RULES[manager].otherPrograms ?? [])].find((name) => machine.find(name)) ??
      programOf(manager);
    const found = machine.find(program);
    const folders = [
      machine.userBin,
      join(host.home, '.cargo/bin'),
      join(host.root, 'usr/local/go/bin'),
      ...kegOnlyFolders(host),
    ];
    const others = (RULES[manager].distros ? [] : folders)
      .map((folder) => join(folder, program))
      .filter((file) => file !== found && existsSync(file));
    const files = [...(found ? [found] : []), ...others];
    const faults = await Promise.all(files.map((file) => machine.faultOf(file)));
    return Promise.all(
      files
        .filter((_, index) => !faults[index])
        .map(async (file) => {
          const pathFirst = file === found ? undefined : dirname(file);
          return {
            file,
            program,
            pathFirst,
            before: [],
            ...(await versionOf(machine, RULES[manager].toolchain ?? {}, pathFirst)),
          };
        }),
    );
  });
}

async function versionOf(
  machine: Machine,
  rules: ToolchainRules,
  folder?: string,
): Promise<Pick<Toolchain, 'version' | 'doubt'>> {
  if (!rules.version) return {};
  const [command, argument] = rules.version;
  const file = folder && existsSync(join(folder, command)) ? join(folder, command) : machine.find(command);
  if (!file) return {};
  const answer = await machine.ask(file, [argument]);
  if (answer === undefined) return { doubt: msg('install.noAnswer', { command: `${command} ${argument}` }) };
  return { version: /\d+\.\d+(\.\d+)?/.exec(answer)?.[0] };
}
