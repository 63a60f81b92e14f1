import type { Text } from '../messages/message.ts';
import type { Problem } from '../messages/errors.ts';
import type { Exit, Launch } from '../process/job.ts';
import type { ParameterValue, Permissions } from '../skills/skill.ts';

export interface RunRequest {
  /** By parameter name. Leave out what the user left out: an empty string is a value. */
  values: Record<string, ParameterValue>;
  /** An entrypoint's arguments, or the command to run for a skill that has no program. */
  args: string[];
  /** `args` were not marked off as a command, so they are first of all for the skill's own tool. */
  isForTool?: boolean;
  sandbox: boolean;
  /** An agent chose the paths, so the run does not see the hidden files within them. */
  hidesDotfiles?: boolean;
  /** What relative paths start from. The app has none. */
  cwd?: string;
  timeoutSeconds?: number;
  /** The program will write to a terminal. */
  terminal: boolean;
}

/** One thing that a run may reach beyond the default sandbox, and who asked for it. */
export interface Grant {
  kind: 'network' | 'read' | 'write' | 'env';
  /** A full path, or a variable's name. Empty for the network. */
  target: string;
  from: 'skill' | 'tool' | 'parameter';
  /** The path as the skill wrote it, when it starts from the working folder. */
  relative?: string;
  /** The name of that skill, tool or parameter. */
  by: string;
}

/** What a run would do: plain data that holds no variable's value. */
export interface RunPreview {
  skill: string;
  /** `command` is the user's own, in the environment of a skill that has no program. */
  kind: 'template' | 'entrypoint' | 'command';
  /** For showing only, with the values in place and control characters spelled out. */
  command: string;
  /** `unavailable` only from `previewRun`: the run itself would be refused. */
  sandbox: 'bubblewrap' | 'sandbox-exec' | 'none' | 'unavailable';
  /** All the grants together. */
  permissions: Permissions;
  grants: Grant[];
  /** The skill's own check commands. Once the approval is remembered, scans run them outside the sandbox. */
  verifications: string[];
  needsApproval: boolean;
  /** Why it is needed: never approved, changed since, or it now reaches further. */
  approvalReason?: 'new' | 'changed' | 'wider';
  warnings: Problem[];
}

export interface PreparedRun {
  preview: RunPreview;
  /** Remembers the approval until the skill changes. For one run only, go straight to `open`. */
  approve(): Promise<void>;
  /** Call it only with the user's approval, when that is needed: it runs the skill's verifications. */
  open(): Promise<OpenRun>;
}

export interface OpenRun {
  launch: Launch;
  /**
   * What to tell the user after the run: the time-out, a command that was not found, what to permit.
   * `output` is the end of what the program printed. Empty when there is nothing to add.
   */
  explain(exit: Exit, output: string): Promise<Explanation[]>;
  /** Call it once the program has ended, however it did. Returns notes, such as where its files were kept. */
  cleanUp(): Problem[];
}

export interface Explanation {
  code: 'ERR_SKILL_INVOCATION_TIMEOUT' | 'ERR_DEP_MISSING' | 'ERR_SANDBOX_DENIED';
  message: Text;
  next: Text;
}
