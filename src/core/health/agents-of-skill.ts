import { commaList, msg, type Text } from '../messages/message.ts';
import { AGENT_IDS, AGENT_NAMES, type AgentId } from '../agents/agent.ts';
import type { Skill } from '../skills/skill.ts';

/** The agents that use a skill; for one that none uses, those that would. */
export function agentsOf({ agents, loadState }: Skill): AgentId[] {
  return AGENT_IDS.filter((agent) => agents[agent]?.kind === loadState.kind);
}

/** The agents whose settings can give a skill its variables. Where none looks, OpenClaw: only it sets them by skill. */
export function keyHolders(skill: Skill): AgentId[] {
  const agents = agentsOf(skill);
  return agents.length > 0 ? agents : ['openclaw'];
}

export function agentList(agents: readonly AgentId[]): Text {
  return commaList(agents.map((agent) => AGENT_NAMES[agent]));
}

/** The warning for something that only some of a skill's agents have. */
export function onlySome(what: Text, having: readonly AgentId[], all: readonly AgentId[]): Text | undefined {
  const lacking = all.filter((agent) => !having.includes(agent));
  return lacking.length > 0
    ? msg('health.onlySome', { what, having: agentList(having), lacking: agentList(lacking) })
    : undefined;
}
