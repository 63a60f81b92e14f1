import type { Problem } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { AGENTS } from '../agent.ts';
import { namesOf, refusalWarnings, type Refusal } from './loader-result.ts';
import type { Placement } from './placements.ts';

/** Where a skill's agents will not load it. A skill in no agent's folder is judged for them all. */
export function agentWarnings(skill: SkillDefinition, refusals: Refusal[], placed: Placement[]): Problem[] {
  if (skill.readable === 'no' || (refusals.length === 0 && !placed.some(({ unreached }) => unreached)))
    return [];
  const agents = [...new Set(placed.map(({ view }) => view.agent))];
  const unreached = agents.flatMap((agent) => {
    const its = placed.filter(({ view }) => view.agent === agent);
    const reason = its.every((placement) => placement.unreached) ? its[0]?.unreached : undefined;
    return reason ? { agent, reason, key: JSON.stringify(reason(1)) } : [];
  });
  const limits = [...new Map(unreached.map(({ key, reason }) => [key, reason]))].map(
    ([key, reason]): Problem => {
      const some = unreached.filter((other) => other.key === key).map(({ agent }) => agent);
      const message = msg('agents.willNotLoad', { agents: namesOf(some), reason: reason(some.length) });
      return { code: 'WARN_AGENT_LIMIT', severity: 'warning', message, file: skill.path };
    },
  );
  return [...limits, ...refusalWarnings(refusals, skill.path, agents.length > 0 ? agents : undefined)];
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
    message: msg('agents.willNotLoadSome', {
      agent: AGENTS[view.agent].name,
      count: paths.size,
      dir: root.dir,
      reason: unreached?.(1) ?? '',
    }),
    file: root.dir,
  }));
}
