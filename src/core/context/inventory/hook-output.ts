import type { AgentId } from '../../agents/agent.ts';

const sessionStart = (additionalContext: string): object => ({
  hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext },
});

// OpenClaw's handler and OpenCode's instructions take the text as it is.
const ENVELOPES: Partial<Record<AgentId, (text: string) => object>> = {
  claude: sessionStart,
  codex: sessionStart,
  gemini: sessionStart,
  cursor: (text) => ({ additional_context: text }),
  copilot: (text) => ({ additionalContext: text }),
};

/** What the agent expects on its hook's stdout. With `json`, plain text is wrapped too. */
export function hookOutput(agent: AgentId, text: string, json = false): string {
  const envelope = ENVELOPES[agent]?.(text) ?? (json ? { text } : undefined);
  if (!envelope) return text;
  // ASCII alone, so that no Windows code page on the way can garble it.
  const escaped = JSON.stringify(envelope).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${escaped}\n`;
}
