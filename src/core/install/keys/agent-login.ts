import type { AgentId } from '../../agents/agent.ts';

// An agent of many providers knows dozens of keys. Only those of the usual models are listed.
const PROVIDERS = [
  'ANTHROPIC_API_KEY',
  'OPENAI_API_KEY',
  'GEMINI_API_KEY',
  'GOOGLE_API_KEY',
  'OPENROUTER_API_KEY',
];

/** The variables that each agent signs in with when it finds them. That can move a subscriber to paying by use. */
const LOGIN_KEYS: Partial<Record<AgentId, string[]>> = {
  claude: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
  codex: ['OPENAI_API_KEY', 'CODEX_API_KEY', 'CODEX_ACCESS_TOKEN'],
  gemini: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  copilot: ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN'],
  cursor: ['CURSOR_API_KEY'],
  opencode: [...PROVIDERS, 'GOOGLE_GENERATIVE_AI_API_KEY', 'OPENCODE_API_KEY'],
  openclaw: [...PROVIDERS, 'ANTHROPIC_OAUTH_TOKEN', 'CODEX_API_KEY', 'COPILOT_GITHUB_TOKEN'],
  hermes: [...PROVIDERS, 'COPILOT_GITHUB_TOKEN'],
};

export function signingInWith(name: string, agents: readonly AgentId[]): AgentId[] {
  return agents.filter((agent) => LOGIN_KEYS[agent]?.includes(name));
}
