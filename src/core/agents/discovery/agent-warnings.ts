import { groupBy } from '../../text/group-by.ts';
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
  const limits = [...groupBy(unreached, ({ key }) => key).values()].map((alike): Problem => {
    const some = alike.map(({ agent }) => agent);
    const message = msg('agents.willNotLoad', {
      agents: namesOf(some),
      reason: alike[0].reason(some.length),
    });
    return { code: 'WARN_AGENT_LIMIT', severity: 'warning', message, file: skill.path };
  });
  return [...limits, ...refusalWarnings(refusals, skill.path, agents.length > 0 ? agents : undefined)];
}

/** One line for each folder that holds more skills than its agent loads. */
export function limitSummaries(placements: Placement[]): Problem[] {
  const crowded = placements.filter(({ crowdedOut, view }) => crowdedOut && view.present);
  const groups = groupBy(crowded, ({ view, root }) => `${view.agent} ${root.dir}`);
  return [...groups.values()].map((alike) => {
    const [{ view, root, unreached }] = alike;
    const message = msg('agents.willNotLoadSome', {
      agent: AGENTS[view.agent].name,
      count: new Set(alike.map(({ path }) => path)).size,
      dir: root.dir,
      reason: unreached?.(1) ?? '',
    });
    return { code: 'WARN_AGENT_LIMIT', severity: 'warning', message, file: root.dir };
  });
}
