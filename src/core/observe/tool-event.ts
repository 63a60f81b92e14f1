import { isAbsolute } from 'node:path';
import { textAt, valueAt } from '../files/data.ts';

/** What an agent's hook is shown when a command has run or a skill is loaded. Nothing of `command` or `output` is stored. */
export interface ToolEvent {
  agent: string;
  session: string;
  cwd: string;
  /** The agent's name for the event, which its reply must repeat. */
  name?: string;
  /** The skill that is being loaded, by the agent's name for it or by the path of its file. */
  skill?: string;
  command: string;
  output: string;
}

// In Claude Code after a failure and after exit 0, in Codex, in Gemini and in Copilot.
const OUTPUTS = [
  ['error'],
  ['tool_response', 'stdout'],
  ['tool_response', 'stderr'],
  ['tool_response'],
  ['tool_response', 'llmContent'],
  ['toolResult', 'textResultForLlm'],
];

/** `input` is the JSON that any of the agents sends. OpenClaw's plugin sends Codex's. */
export function toolEventOf(agent: string, input: unknown, cwd: string): ToolEvent | undefined {
  // Cursor runs Claude Code's hooks too, with other skills and another environment.
  if (valueAt(input, 'cursor_version') !== undefined) return undefined;
  const tool = textAt(input, 'tool_name') ?? textAt(input, 'toolName') ?? '';
  const given = valueAt(input, 'tool_input') ?? valueAt(input, 'toolArgs');
  // Older releases of Copilot send the arguments as JSON in a string.
  const args: unknown = typeof given === 'string' ? JSON.parse(given) : given;
  const folder = textAt(input, 'cwd') ?? '';
  return {
    agent,
    // A sub-agent has its parent's session, and has not heard what that was told.
    session: `${textAt(input, 'session_id') ?? textAt(input, 'sessionId') ?? process.ppid} ${textAt(input, 'agent_id') ?? ''}`,
    cwd: isAbsolute(folder) ? folder : cwd,
    name: textAt(input, 'hook_event_name'),
    skill: /skill$/i.test(tool)
      ? (textAt(args, 'skill') ?? textAt(args, 'name'))
      : textAt(input, 'command_name'),
    command: textAt(args, 'command') ?? '',
    output: OUTPUTS.flatMap((path) => textAt(input, ...path) ?? []).join('\n'),
  };
}

/** What adds `text` to the model's context. Copilot names no event, and takes the text at the top. */
export function replyTo({ name }: ToolEvent, additionalContext: string): object {
  return name ? { hookSpecificOutput: { hookEventName: name, additionalContext } } : { additionalContext };
}
