import { RULES, type Manager } from '../../catalog/managers/list.ts';
import type { Site } from '../../catalog/managers/rules.ts';
import type { CheckContext } from '../../health/inspection.ts';
import type { Text } from '../../messages/message.ts';
import { needKey, type Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import type { Candidate, ToolNeed } from './fix.ts';

/** What the planner knows of the machine. It lasts for one plan, and works each fact out once. */
export interface Machine extends CheckContext, Omit<Site, 'host' | 'once'> {
  /** It is another machine, newly set up, and cannot be asked anything. */
  isBare?: boolean;
  /** The distribution's own manager. */
  systemManager?: Manager;
  /** The planner calls itself through this, for a tool that another step needs first. */
  catalogFixes(machine: Machine, need: ToolNeed): Promise<Candidate[]>;
  /** Why a program cannot start, as far as its file and its version manager tell. */
  faultOf(file: string): Promise<Text | undefined>;
}

/** The need behind a skill's Python or Node library. */
export function libraryNeed(
  { once }: Machine,
  skill: Skill,
  kind: 'python' | 'node',
  name: string,
): Need | undefined {
  const needs = once(
    `needs of ${skill.path}`,
    () => new Map(skill.needs.map((need) => [needKey(need), need])),
  );
  return needs.get(needKey({ kind, name }));
}

/** Whether a manager is one for this system, installed or not. */
export function usesManager({ host, systemManager }: Machine, manager: Manager): boolean {
  const { distros, os } = RULES[manager];
  return distros ? systemManager === manager : (os?.includes(host.os) ?? true);
}
