import type { Host } from '../../host/host.ts';
import type { Text } from '../../messages/message.ts';

/** An agent's documented way of adding to a session's context. Files are named from the agent's own folder. */
export type Hook = (CommandHook | HandlerHook | InstructionsHook) & {
  /** The setting by which the user turns all hooks off. It is reported, never changed. */
  offSwitch?: { path: string[]; value: boolean };
  /** What the user must do, or know, before the agent is first given the inventory. */
  firstStep?: Text;
  /** How many characters of it reach the model. */
  limit?: number;
  /** Its hooks get the same PATH and variables as its commands. */
  sharesEnvironment?: true;
  /** The variable that names a script, to which a session's hook may add, and which each command then reads. */
  envFile?: string;
};

/** A shell line in its settings, run when a session starts. */
export interface CommandHook {
  kind: 'command';
  file: string;
  /** `grouped`: `SessionStart` lists groups of hooks. `flat`: `sessionStart` lists hooks, in a file with a `version`. */
  shape: 'grouped' | 'flat';
  entry(line: string, isWindows: boolean, seconds: number): Record<string, string | number>;
  /** What the agent expects on the line's stdout. */
  envelope(text: string): object;
  /** The events that show a command's output or the loading of a skill, and whose reply reaches the model. */
  toolEvents?: { event: string; matcher?: string }[];
}

/** A folder with a script, which its config switches on. */
export interface HandlerHook {
  kind: 'handler';
  config(host: Host): { file: string; data: unknown };
}

/** A file that its config lists among the instructions. */
export interface InstructionsHook {
  kind: 'instructions';
  /** The names of its config. The first that has a list of instructions replaces the others' lists. */
  files: string[];
  /** What the config starts as, when there is none. */
  blank: string;
}

export function sessionStart(additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } };
}
