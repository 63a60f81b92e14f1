import { isAbsolute } from 'node:path';
import { KINDS } from '../health/kinds/kinds.ts';
import type { Dependency } from '../health/report.ts';
import type { Result } from '../health/results.ts';
import type { PickedSkill } from '../health/scanned.ts';
import type { ScanContext } from '../host/session.ts';
import type { Text } from '../messages/message.ts';
import type { Fix } from './plan.ts';

/** One skill's dependency that is not as it should be. */
export interface Gap extends PickedSkill {
  dependency: Dependency;
}

/** The fixes for gaps that are alike, best first, and why the other recipes would not work. */
export interface Choice {
  gaps: [Gap, ...Gap[]];
  fixes: Fix[];
  refusals: Text[];
  /** What an administrator could run instead. */
  asRoot?: string;
}

/** The choices behind the `fixes` of a scan's results, so that a plan need not choose again. */
export const CHOICES = new WeakMap<readonly Result[], Choice[]>();

/** All that the planner looks for a fix for. */
export function gapsOf(rows: readonly PickedSkill[]): Gap[] {
  return rows.flatMap(({ skill, row }) =>
    row.status === 'unsupported'
      ? []
      : row.dependencies.filter(isAsked).map((dependency) => ({ skill, row, dependency })),
  );
}

/** Mere mentions are most of a large report, and nobody is asked to install them. */
export function isAsked(dependency: Dependency): boolean {
  return (dependency.required || dependency.origin === 'declared') && isGap(dependency);
}

/** It is known not to work, or it is a command that works only for Skillbar. */
export function isGap(dependency: Dependency): boolean {
  const { state, hiddenFromAgents } = dependency;
  return state === 'ok' ? hiddenFromAgents === true && !isPythonLibrary(dependency) : state !== 'unknown';
}

/** A tool, a library or what has a remedy, and not a setting or another skill. */
export function isInstallable({ kind, remedy }: Dependency): boolean {
  return remedy !== undefined || KINDS[kind].is === 'tool' || KINDS[kind].is === 'library';
}

export function isPythonLibrary({ kind, checkedAs }: Dependency): boolean {
  return (checkedAs?.kind ?? kind) === 'python';
}

/** Whether its `advice`, if any, is the check's. In every other case it is the planner's own, from the scan. */
export function hasOwnRemedy(
  { config }: ScanContext,
  { name, state, hides, selectedBy, advice }: Dependency,
): boolean {
  return (
    state === 'broken' ||
    selectedBy !== undefined ||
    hides !== undefined ||
    // No package puts a program at a path that the settings chose.
    (advice !== undefined && isAbsolute(name)) ||
    Object.hasOwn(config.toolPaths, name)
  );
}
