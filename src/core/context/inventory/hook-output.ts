import { DEFAULT_BUDGET } from './inventory-text.ts';
import { AGENT_IDS, AGENTS, type AgentId } from '../../agents/agent.ts';
import { asciiJson } from '../../text/json.ts';

/** The agents that can be connected. */
export const HOOKED_AGENTS = AGENT_IDS.filter((agent) => AGENTS[agent].hook);

/** It runs no hook: it reads a file, which each scan brings up to date. */
export function readsFile(agent: AgentId): boolean {
  return AGENTS[agent].hook?.kind === 'instructions';
}

/** What goes past an agent's limit never reaches its model, and it is cut with no regard for what matters. */
export function budgetFor(agent: AgentId, wanted: number = DEFAULT_BUDGET): number {
  return Math.min(wanted, AGENTS[agent].hook?.limit ?? Infinity);
}

/** What the agent expects on its hook's stdout. With `json`, plain text is wrapped too. */
export function hookOutput(agent: AgentId, text: string, json = false): string {
  const { hook } = AGENTS[agent];
  const envelope = hook?.kind === 'command' ? hook.envelope(text) : json && { text };
  return envelope ? `${asciiJson(envelope)}\n` : text;
}
