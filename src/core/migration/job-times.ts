import type { Stats } from 'node:fs';
import { textOf } from '../files/disk.ts';
import type { ScanContext } from '../host/session.ts';
import type { Effect } from '../install/journal/effect.ts';
import { packagesEffect, storeOf } from '../install/journal/packages.ts';
import { entryAt, FOLDER, programStamp } from '../install/journal/stamps.ts';
import { claimFiles, entriesUnder } from '../install/journal/trees.ts';
import type { CommandTask, Step } from '../install/plan.ts';
import { toolboxFor } from '../host/toolbox.ts';
import { rulesOf } from '../install/calls.ts';
import { realPathOf } from '../files/disk.ts';
import { join } from 'node:path';

// Earlier releases did not record what an install left. But what last changed while one of their jobs ran is theirs.

export type Period = [from: number, to: number];

export function changedDuring(periods: Period[], { ctimeMs, mtimeMs, nlink }: Stats): boolean {
  // conda and uv link one file into many environments, and each new link counts as a change.
  return periods.some(([from, to]) => (ctimeMs >= from && ctimeMs <= to + 1) || (nlink > 1 && mtimeMs <= to));
}

export async function oldTree(
  context: ScanContext,
  path: string,
  periods: Period[],
  isWhole: boolean,
): Promise<Effect> {
  const ours = entriesUnder(path).filter(
    ({ stamp, stats }) => stamp === FOLDER || changedDuring(periods, stats),
  );
  await claimFiles(context.session.places, path, ours, Math.min(...periods.map(([from]) => from)));
  return { kind: 'tree', path, isWhole };
}

/** The effects of a package that `task` removes. `command` is one that it brought. */
export async function oldPackage(
  context: ScanContext,
  task: CommandTask,
  { via, name, command }: { via?: Step['via']; name?: string; command?: string },
  periods: Period[],
): Promise<Effect[]> {
  const store = storeOf(via, task);
  if (store && name)
    return [
      {
        ...packagesEffect(store, task, [name]),
        brought: store === 'apt' ? broughtByApt(context, name, periods) : [],
      },
    ];
  const prefix = task.argv.find((_word, at) => ['--prefix', '-p'].includes(task.argv[at - 1] ?? ''));
  const program =
    command &&
    via &&
    rulesOf({ via })?.registry &&
    (prefix ? join(prefix, 'bin', command) : toolboxFor(context).find(command));
  const stats = program && entryAt(realPathOf(program));
  if (!program || !stats) return [{ kind: 'command', task }];
  const isLater = periods.every(([, to]) => stats.mtimeMs > to + 1);
  const folder =
    via === 'npm' && new RegExp('^.*/lib/node_modules/(@[^/]+/)?[^/]+').exec(realPathOf(program))?.[0];
  return [
    { kind: 'command', task, program, stamp: isLater ? undefined : programStamp(program) },
    ...(folder && !isLater ? [await oldTree(context, folder, periods, true)] : []),
  ];
}

/** From apt's own log, in which a run has its local time, its command line, and what it installed unasked. */
function broughtByApt({ host }: ScanContext, name: string, periods: Period[]): string[] {
  return (textOf(join(host.root, 'var/log/apt/history.log')) ?? '').split('\n\n').flatMap((run) => {
    const field = (label: string): string => new RegExp(`^${label}: (.*)`, 'm').exec(run)?.[1] ?? '';
    const start = Date.parse(field('Start-Date').replace(/ +/, 'T'));
    // The log counts in whole seconds.
    const isOurs =
      field('Commandline').split(' ').includes(name) &&
      periods.some(([from, to]) => start > from - 1000 && start <= to);
    return isOurs
      ? [...field('Install').matchAll(/([^\s:]+):\S+ \([^)]*, automatic\)/g)].map(([, each = '']) => each)
      : [];
  });
}
