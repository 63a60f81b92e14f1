import type { Host } from '../../host/host.ts';
import type { Problem } from '../../messages/errors.ts';
import { allOf, msg, type Text } from '../../messages/message.ts';
import type { Quirk } from '../../skills/quirks.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { AGENTS, AGENT_IDS, type AgentId } from '../agent.ts';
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
  // The usual disks of macOS and Windows ignore case.
  const felt = quirks.filter(({ kind }) => kind !== 'file-name' || host.os === 'linux');
  return [...limits, ...(skill.format === 'folder' ? quirkWarnings(felt, skill.path, agents) : [])];
}

/** A warning for each quirk that one of these agents does not forgive. */
export function quirkWarnings(quirks: readonly Quirk[], file: string, agents: readonly AgentId[]): Problem[] {
  return quirks.flatMap(({ kind, line }) => {
    const sure = agents.filter((agent) => AGENTS[agent].refuses?.includes(kind));
    const some = sure.length > 0 ? sure : agents.filter((agent) => AGENTS[agent].doubts?.includes(kind));
    const params = { agents: namesOf(some), reason: msg(`agents.quirk.${kind}`) };
    const message = msg(sure.length > 0 ? 'agents.willRefuse' : 'agents.mayRefuse', params);
    return some.length > 0 ? { code: 'WARN_AGENT_REFUSES', severity: 'warning', message, file, line } : [];
  });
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

function namesOf(agents: readonly AgentId[]): Text {
  return allOf(agents.map((agent) => AGENTS[agent].name));
}
