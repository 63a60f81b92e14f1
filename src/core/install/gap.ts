import { KINDS } from '../health/kinds/kinds.ts';
import type { Dependency, SkillReport } from '../health/report.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';

/** One skill's dependency that is not as it should be. */
export interface Gap {
  skill: Skill;
  row: SkillReport;
  dependency: Dependency;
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
export function hasOwnRemedy({ config }: ScanContext, { name, state, hides }: Dependency): boolean {
  return state === 'broken' || hides !== undefined || Object.hasOwn(config.toolPaths, name);
}
