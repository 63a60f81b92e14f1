import { join } from 'node:path';
import type { Skill } from '../../skills/skill.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import { allRows, isInUse, type Dependency, type SkillReport } from '../../health/report.ts';
import { checkSubjects } from '../../health/check/check-subjects.ts';
import { reportOf } from '../../health/report-view.ts';
import type { Scan } from '../../health/scanned.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import { GNU_COMMANDS, STANDARD_COMMANDS } from '../../infer/vocabulary/commands.ts';
import { msg } from '../../messages/message.ts';
import { DEFAULT_CONFIG } from '../../store/config.ts';
import { stepsToRun, type Plan, type Step, type Unfixable } from '../plan.ts';
import { planInstall } from '../planning/plan-install.ts';
import type { Machine } from '../fixes/machine.ts';
import { openMachine } from '../fixes/open-machine.ts';

// Folders that exist nowhere. With the space, a shell line always has them within single quotes.
export const BARE_HOME = '/bare home';
export const BARE_ROOT = '/bare root';

/** What a newly set up system has, by its package manager. */
export const BARE_SYSTEMS = {
  apt: {
    host: { os: 'linux', distro: { id: 'debian', like: [], version: '12' }, shell: '/bin/sh' },
    bin: 'usr/bin',
    commands: ['apt-get', 'sudo'],
    data: '.local/share/skillbar',
  },
  brew: {
    host: { os: 'darwin', shell: '/bin/zsh' },
    bin: 'opt/homebrew/bin',
    // Homebrew brings Apple's command-line tools.
    commands: ['brew', 'curl', 'unzip', 'bzip2', 'cc'],
    data: 'Library/Application Support/skillbar',
  },
} satisfies Record<string, { host: Partial<Host>; bin: string; commands: string[]; data: string }>;

export interface Target {
  manager: keyof typeof BARE_SYSTEMS;
  isRoot: boolean;
}

export interface BarePlan {
  host: Host;
  /** Skillbar's folder there. */
  data: string;
  /** In running order. Skillbar's catalog vouches for each. */
  steps: Step[];
  /** What only a skill vouches for, with the steps that serve nothing else. */
  unvouched: Step[];
  unfixable: Unfixable[];
  /** Standard commands for which the catalog names no package. */
  assumed: string[];
  /** The chosen skills that no install makes work on that system. */
  leftOut: SkillReport[];
}

/** The plan that `install-missing` would make for these skills on a machine that has nothing. */
export async function planForBareMachine(scan: Scan, paths: string[], target: Target): Promise<BarePlan> {
  const context = bareContext(scan, target);
  const { commands, bin } = BARE_SYSTEMS[target.manager];
  const has = (name: string): boolean => commands.includes(name);
  const chosen = withNeededSkills(scan, paths);
  // The environments and keys in a skill's own folder are this machine's too.
  const skills = chosen.map((skill) => ({ ...skill, bare: true }));
  const report = reportOf(await checkSubjects(skills, context));
  const machine: Machine = {
    ...openMachine(context, skills),
    isBare: true,
    systemManager: target.manager === 'apt' ? 'apt' : undefined,
    find: (command) => (has(command) ? join(BARE_ROOT, bin, command) : undefined),
    faultOf: async () => undefined,
    ask: async () => undefined,
  };

  // For a plain `sed` on macOS the catalog would give GNU's.
  const isThere = (name: string): boolean =>
    has(name) || (target.manager === 'brew' && STANDARD_COMMANDS.has(name) && !GNU_COMMANDS.has(name));
  const selection = {
    skills: allRows(report)
      .filter(isInUse)
      .map(({ path }) => path),
  };

  const planWith = (tools: string[]): Promise<Plan> => {
    const rows = allRows(report).map((row) => ({
      ...row,
      dependencies: [...tools.map(commandNeed), ...row.dependencies].flatMap(
        (each) => asAbsent(each, isThere) ?? [],
      ),
    }));
    return planInstall(
      { ...scan, ...context, subjects: skills, report: { ...report, skills: rows, integrations: [] } },
      selection,
      machine,
    );
  };
  // Skillbar fetches and unzips by itself, which a script cannot.
  const first = await planWith([]);
  const tools = first.steps.flatMap(({ task }) =>
    task.kind === 'download' ? ['curl', ...(task.format === 'zip' ? ['unzip'] : [])] : [],
  );
  const plan = tools.length > 0 ? await planWith([...new Set(tools)]) : first;

  const isVouched = ({ id, needs }: Step): boolean =>
    needs.length > 0 && stepsToRun(plan, [id]).every(({ source }) => source === 'catalog');
  const isFirst = ({ needs }: Step): number =>
    Number(tools.some((tool) => needs.includes(`command:${tool}`)));
  const vouched = plan.steps.filter(isVouched).sort((a, b) => isFirst(b) - isFirst(a));
  const steps = stepsToRun(
    plan,
    vouched.map(({ id }) => id),
  );
  return {
    host: context.host,
    data: machine.data,
    steps,
    unvouched: plan.steps.filter((step) => !steps.includes(step)),
    unfixable: plan.unfixable.filter(({ tool }) => !STANDARD_COMMANDS.has(tool)),
    assumed: plan.unfixable.flatMap(({ tool }) => (STANDARD_COMMANDS.has(tool) ? tool : [])),
    leftOut: allRows(report).filter((row) => !isInUse(row)),
  };
}

function bareContext(
  { session, config, catalog, host: { arch } }: Scan,
  { manager, isRoot }: Target,
): ScanContext {
  const system = BARE_SYSTEMS[manager];
  const [home, root, data] = [BARE_HOME, BARE_ROOT, join(BARE_HOME, system.data)];
  const host: Host = {
    ...system.host,
    arch,
    home,
    root,
    isRoot,
    container: false,
    wsl: false,
    offline: true,
    path: [join(root, system.bin)],
    pathSource: 'login-shell',
    env: {},
    namedOnly: {},
  };
  const places = { configFile: join(data, 'config.yaml'), state: data, cache: data, logs: data, data };
  const caches = {
    ...session.caches,
    open: () => ({ get: () => undefined, set: () => undefined }),
    save: () => [],
  };
  return {
    session: { ...session, env: {}, home, cwd: undefined, places, caches },
    config: { ...DEFAULT_CONFIG, catalog: config.catalog },
    host,
    catalog,
  };
}

function commandNeed(name: string): Dependency {
  return { kind: 'command', name, required: true, origin: 'declared', state: 'missing' };
}

/** A need to plan for, unless it is another skill or a file, which come along, or what the system has. */
function asAbsent(dependency: Dependency, isThere: (command: string) => boolean): Dependency | undefined {
  const { kind, name, anyOf, manager, wanted, required, evidence, checkedAs } = dependency;
  if (kind === 'file' || kind === 'plugin' || (kind === 'skill' && dependency.path !== undefined))
    return undefined;
  if (KINDS[kind].is === 'tool' && !wanted && (anyOf ?? [name]).some(isThere)) return undefined;
  const need = { kind, name, anyOf, manager, wanted, required, evidence, checkedAs };
  // As if confirmed: the catalog then vouches for an inferred library that it knows.
  return { ...need, origin: 'declared', state: 'missing', reason: msg('cli.export.needed', { name }) };
}

/** With the skills that these depend on. */
function withNeededSkills({ subjects, report }: Scan, paths: string[]): Skill[] {
  const all = new Set(paths);
  const byPath = new Map(allRows(report).map((row) => [row.path, row]));
  for (const path of all) {
    for (const { kind, required, path: other } of byPath.get(path)?.dependencies ?? [])
      if (kind === 'skill' && required && other) all.add(other);
  }
  return subjects.filter(({ path }) => all.has(path));
}
