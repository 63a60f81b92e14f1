import { existsSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Manager } from '../../catalog/managers/list.ts';
import { inspect, checkContext } from '../../health/inspection.ts';
import { installedPackages } from '../../health/programs/installed-packages.ts';
import type { Scan } from '../../health/scanned.ts';
import { english } from '../../messages/speaker.ts';
import { rulesOf } from '../calls.ts';
import { recordChange, type Change } from '../changes.ts';
import type { Outcome } from '../file-tasks.ts';
import type { Step } from '../plan.ts';

/** What was so before a step ran, and so must be so again when it is taken back. */
export interface Before {
  /** The paths that the step may make, and their folders. */
  absent: string[];
  hadPackage: boolean;
}

export async function lookBefore(scan: Scan, step: Step): Promise<Before> {
  const absentFrom = (path: string): string[] =>
    existsSync(path) || dirname(path) === path ? [] : [path, ...absentFrom(dirname(path))];
  const [skill] = scan.skills;
  // A system's package may be there under a name that no need has.
  const listed =
    step.package && skill && !rulesOf(step)?.registry
      ? await installedPackages(inspect(checkContext(scan, scan.subjects), skill, true), step.via as Manager)
      : undefined;
  return {
    absent: [...fillsOf(step), ...(step.touches ?? []), ...foldersOf(step)].flatMap(absentFrom),
    hadPackage: listed instanceof Map && listed.has(basename(step.package?.name ?? '').toLowerCase()),
  };
}

/** Records a step that has changed the machine. */
export async function recordStep(scan: Scan, step: Step, before: Before, outcome: Outcome): Promise<void> {
  const { id, action, needs, followUps } = step;
  const undo = before.hadPackage ? [] : (outcome.undo ?? step.undo ?? []);
  const fills = fillsOf(step);
  const leavesNothing =
    undo.length + fills.length === 0 && action !== 'upgrade' && (needs.length === 0 || action !== 'install');
  if (leavesNothing) return;
  const isLibrary = needs.some((need) => /^(python|node):/.test(need));
  const change: Change = {
    id,
    name: step.tool,
    kind: action === 'path' || action === 'repair' ? action : isLibrary ? 'library' : 'tool',
    at: new Date().toISOString(),
    skills: step.skills.map(({ name }) => name),
    needs,
    undo,
    command: english(step.command),
    via: step.via,
    package: step.package?.name,
    fills: fills.length > 0 ? fills : undefined,
    followUps,
  };
  await recordChange(scan.session.places, change, [...before.absent, ...(outcome.made ?? [])]);
}

/** Removes what a step that failed had begun to fill. */
export function clearAfter(step: Step, { absent }: Before): void {
  for (const path of fillsOf(step)) if (absent.includes(path)) rmSync(path, { recursive: true, force: true });
}

function fillsOf({ task, fills = [] }: Step): string[] {
  return task.kind === 'download' ? [task.target] : fills;
}

function foldersOf({ task, leaves }: Step): string[] {
  const file =
    task.kind === 'link'
      ? task.to
      : task.kind === 'path'
        ? task.profile
        : 'file' in task
          ? task.file
          : undefined;
  return [file && dirname(file), task.kind === 'download' ? task.linkInto : leaves?.folder].filter(
    (path) => path !== undefined,
  );
}
