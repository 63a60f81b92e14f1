import { basename, dirname, join } from 'node:path';
import { argumentsFor, bareName, programOf, RULES, type Manager } from '../catalog/managers/list.ts';
import { entriesOf, isInside } from '../files/disk.ts';
import { expandHome } from '../files/home-path.ts';
import type { ScanContext } from '../host/session.ts';
import type { PastJob } from '../install/install-job.ts';
import type { Effect } from '../install/journal/effect.ts';
import type { Change } from '../install/journal/journal.ts';
import { contentStamp, entryAt } from '../install/journal/stamps.ts';
import type { Argv, CommandTask } from '../install/plan.ts';
import { english } from '../messages/speaker.ts';
import { changedDuring, oldPackage, oldTree, type Period } from './job-times.ts';
import { periodOf } from './old-changes.ts';

// The first release recorded its installs only as jobs of the history, each with the line that it showed.

type Install = Pick<Change, 'effects' | 'via' | 'package'> & { library?: 'python' | 'node' };

const DOWNLOAD = /^download \S+ \(.*?\) into (.+?)(?:, and link (.+) into (.+))?$/;

/** The installs that succeeded, and that no later release has recorded or removed. `jobs` are newest first. */
export async function changesOfJobs(
  context: ScanContext,
  jobs: PastJob[],
  recorded: Change[],
): Promise<Change[]> {
  const periods = jobs.map(periodOf);
  // A release that could uninstall has recorded all that it installed.
  const firstRecord = Math.min(
    ...recorded.flatMap(({ at }) => (at ? Date.parse(at) : [])),
    ...jobs.filter(({ action }) => action === 'remove').map((job) => periodOf(job)[0]),
  );
  const seen = new Set([
    ...recorded.map(({ name }) => name),
    ...jobs.flatMap(({ action, tool }) => (action === 'remove' ? tool : [])),
  ]);
  const changes: Change[] = [];
  for (const job of jobs) {
    const { state, action, tool, endedAt: at } = job;
    const command = english(job.command);
    const key = action === 'install' ? tool : command;
    if (
      state !== 'succeeded' ||
      !['install', 'prepare'].includes(action) ||
      periodOf(job)[1] >= firstRecord ||
      seen.has(key)
    )
      continue;
    seen.add(key);
    const { library, ...install } = await readInstall(context, command, tool, periods);
    if (action === 'prepare' && install.effects.length === 0) continue;
    const needs = action === 'install' ? [`${library ?? 'command'}:${tool}`] : [];
    changes.unshift({
      id: `job ${job.id}`,
      name: tool,
      kind: library ? 'library' : 'tool',
      at,
      skills: [],
      needs,
      command,
      ...install,
    });
  }
  return changes;
}

async function readInstall(
  context: ScanContext,
  line: string,
  tool: string,
  periods: Period[],
): Promise<Install> {
  const [, target, names = '', folder = ''] = DOWNLOAD.exec(line) ?? [];
  if (target) {
    const [root = '', bin = ''] = [target, folder].map((path) => expandHome(path, context.host.home));
    const links = names.split(', ').filter((name) => isInside(contentStamp(join(bin, name)) ?? '', root));
    const effects = [
      await oldTree(context, root, periods, false),
      ...links.flatMap((name) => oldLink(join(bin, name), periods)),
    ];
    return { via: 'download', effects };
  }
  const words = [...line.matchAll(/(?:'[^']*'|\\.|[^\s'\\])+/g)].map(([word]) =>
    word.replace(/'([^']*)'|\\(.)/g, '$1$2'),
  );
  if (words[0] === 'mkdir' && words[4] === 'ln')
    return { via: 'file', effects: oldLink(words.at(-1) ?? '', periods) };
  if (words.some((word) => /^(&&|\|\|?)$|;$/.test(word))) return { effects: [] };

  const pathFirst = /^PATH=(.*):"\$PATH"$/.exec(words[0] ?? '')?.[1];
  const argv = words.slice(words.findIndex((word) => !/^\w+=/.test(word)));
  const asRoot = argv.splice(0, ['sudo', 'doas'].includes(argv[0] ?? '') ? 1 : 0);
  const command = (...parts: string[]): CommandTask => ({
    kind: 'command',
    argv: [...asRoot, ...parts] as Argv,
    pathFirst,
  });
  const option = (name: string): string[] =>
    argv.includes(name) ? argv.slice(argv.indexOf(name)).slice(0, 2) : [];
  const [prefix, python] = [option('--prefix'), option('--python')];
  if (argv[2] === 'venv' || argv[1] === 'venv')
    return { effects: [await oldTree(context, argv.at(-1) ?? '', periods, true)] };

  const written =
    argv.findLast((word) => !word.startsWith('-') && word !== prefix[1] && word !== python[1]) ?? '';
  const isPip = argv[1] === 'pip' || argv[2] === 'pip';
  const via = isPip ? 'pip' : (Object.keys(RULES) as Manager[]).find((each) => programOf(each) === argv[0]);
  const remove = via && RULES[via].remove;
  if (!via || (!isPip && !remove) || !RULES[via].name.test(written) || /^(install|add)$/.test(written))
    return { via, effects: [] };
  const name = bareName(via, written);
  const effectsOf = (task: CommandTask): Promise<Effect[]> =>
    oldPackage(context, task, { via, name, command: tool }, periods);
  if (isPip) {
    const start =
      argv[1] === 'pip' ? ['uv', 'pip', 'uninstall', ...python] : [...argv.slice(0, 3), 'uninstall', '-y'];
    return { via, package: name, library: 'python', effects: await effectsOf(command(...start, name)) };
  }
  if (via === 'npm' && !argv.includes('-g')) {
    const tree = await oldTree(context, join(prefix[1] ?? '', 'node_modules'), periods, true);
    return {
      via,
      package: name,
      library: 'node',
      effects: [tree, { kind: 'command', task: command('npm', 'uninstall', ...prefix, name) }],
    };
  }
  return {
    via,
    package: name,
    effects: await effectsOf(command(...argumentsFor(via, remove ?? '', [name]), ...prefix)),
  };
}

function oldLink(path: string, periods: Period[]): Effect[] {
  const stats = entryAt(path);
  if (!stats?.isSymbolicLink() || !changedDuring(periods, stats)) return [];
  const aside = entriesOf(dirname(path))
    .filter((name) => name.startsWith(`${basename(path)}.before-skillbar-`))
    .sort()
    .at(-1);
  return [{ kind: 'file', path, stamp: contentStamp(path), backup: aside && join(dirname(path), aside) }];
}
