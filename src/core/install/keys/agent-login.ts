import type { AgentId } from '../../agents/agent.ts';

const PROVIDERS = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'OPENROUTER_API_KEY'];

/** The variables that each agent signs in with when it finds them. That can move a subscriber to paying by use. */
const LOGIN_KEYS: Partial<Record<AgentId, string[]>> = {
  claude: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
  codex: ['OPENAI_API_KEY', 'CODEX_API_KEY'],
  gemini: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  copilot: ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN'],
  cursor: ['CURSOR_API_KEY'],
  opencode: PROVIDERS,
  openclaw: [...PROVIDERS, 'ANTHROPIC_OAUTH_TOKEN', 'GOOGLE_API_KEY'],
};

export function signingInWith(name: string, agents: readonly AgentId[]): AgentId[] {
  return agents.filter((agent) => LOGIN_KEYS[agent]?.includes(name));
}
