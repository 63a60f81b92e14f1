import { AGENT_IDS, AGENT_NAMES, agentNames, type AgentId } from '../agent.ts';
import type { Problem } from '../../messages/errors.ts';
import type { Host } from '../../host/host.ts';
import { quirkWarnings, type Quirk } from '../../skills/quirks.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Placement } from './standings.ts';

/** Where a skill's agents will not load it. A skill in no agent's folder is judged for them all. */
export function agentWarnings(
  skill: SkillDefinition,
  quirks: Quirk[],
  placed: Placement[],
  host: Host,
): Problem[] {
  if (skill.readable === 'no' || (quirks.length === 0 && !placed.some(({ unreached }) => unreached)))
    return [];
  const agents = AGENT_IDS.filter(
    (agent) => placed.length === 0 || placed.some(({ view }) => view.agent === agent),
  );

  const byReason = new Map<string, AgentId[]>();
  for (const agent of agents) {
    const its = placed.filter(({ view }) => view.agent === agent);
    const reason = its.every(({ unreached }) => unreached) ? its[0]?.unreached : undefined;
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), agent]);
  }
  const limits = [...byReason].map(([reason, some]): Problem => ({
    code: 'WARN_AGENT_LIMIT',
    severity: 'warning',
    message: `${agentNames(some)} will not load this skill: ${some.length > 1 ? reason.replace(/^it /, 'each ') : reason}.`,
    file: skill.path,
  }));
  // The usual disks of macOS and Windows ignore case.
  const felt = quirks.filter(({ kind }) => kind !== 'file-name' || host.os === 'linux');
  return [...limits, ...(skill.format === 'folder' ? quirkWarnings(felt, skill.path, agents) : [])];
}

/** One line for each folder that holds more skills than its agent loads. */
export function limitSummaries(placements: Placement[]): Problem[] {
  const groups = new Map<string, { first: Placement; paths: Set<string> }>();
  for (const placement of placements.filter(({ crowdedOut, view }) => crowdedOut && view.present)) {
    const key = `${placement.view.agent} ${placement.root.dir}`;
    const group = groups.get(key) ?? { first: placement, paths: new Set() };
    groups.set(key, group);
    group.paths.add(placement.path);
  }
  return [...groups.values()].map(({ first: { view, root, unreached }, paths }) => ({
    code: 'WARN_AGENT_LIMIT',
    severity: 'warning',
    message: `${AGENT_NAMES[view.agent]} will not load ${paths.size} of the skills in ${root.dir}: ${unreached}.`,
    file: root.dir,
  }));
}
