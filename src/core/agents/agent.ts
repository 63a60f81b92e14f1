import type { Host } from '../host/host.ts';
import { claudeDesktop } from './known/claude-desktop.ts';
import { claude } from './known/claude.ts';
import { codex } from './known/codex.ts';
import { copilot } from './known/copilot.ts';
import { cursor } from './known/cursor.ts';
import { gemini } from './known/gemini.ts';
import { hermes } from './known/hermes.ts';
import { openclaw } from './known/openclaw.ts';
import { opencode } from './known/opencode.ts';
import { others } from './known/others.ts';
import type { Agent } from './model/definition.ts';

const KNOWN = {
  openclaw,
  claude,
  codex,
  gemini,
  cursor,
  opencode,
  copilot,
  'claude-desktop': claudeDesktop,
  hermes,
  ...others,
};

export type AgentId = keyof typeof KNOWN;

export const AGENTS: Record<AgentId, Agent> = KNOWN;
export const AGENT_IDS = Object.keys(KNOWN) as [AgentId, ...AgentId[]];
export const AGENT_NAMES = Object.fromEntries(AGENT_IDS.map((id) => [id, AGENTS[id].name])) as Record<
  AgentId,
  string
>;

/** The folder that holds an agent's settings. */
export function agentHome(agent: AgentId, host: Host): string {
  return AGENTS[agent].home(host);
}

/** Those of which some agent has a copy. */
export const BROUGHT_COMMANDS = new Set(AGENT_IDS.flatMap((id) => Object.keys(AGENTS[id].brings ?? {})));
