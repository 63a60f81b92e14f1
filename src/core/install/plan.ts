import type { Manager } from '../catalog/managers/list.ts';
import type { Env } from '../host/host.ts';
import type { Text } from '../messages/message.ts';

export type Argv = [string, ...string[]];

export interface DownloadTask {
  kind: 'download';
  url: string;
  sha256?: string;
  format: 'tar' | 'tar.bz2' | 'tar.xz' | 'zip' | 'file';
  stripComponents: number;
  /** The folder that it is unpacked into. */
  target: string;
  /** The commands to link into `linkInto`: a path inside `target`, or a bare name to look for there. */
  bins: string[];
  linkInto: string;
}

export interface PathTask {
  kind: 'path';
  folder: string;
  /** The start-up file that gets `line`. Absent on Windows, where `line` is a PowerShell command. */
  profile?: string;
  line: string;
}

/** `pathFirst` is a folder that a prerequisite fills, to search before the PATH. Without `cwd` it runs in an empty one. */
export interface CommandTask {
  kind: 'command';
  argv: Argv;
  env?: Env;
  pathFirst?: string;
  cwd?: string;
}

/** Takes a change of the journal back, and forgets it. */
export interface UndoTask {
  kind: 'undo';
  change: string;
  /** What the change was for, as `needKey` gives them. */
  needs: string[];
  /** The managers' commands, and the packages that must then be gone. */
  tasks: CommandTask[];
  packages?: string[];
  /** What Skillbar itself then does. */
  summary: Text[];
  /** Why nothing is done. That is a failure where the user named the change. */
  stays?: Text;
  isNamed: boolean;
  /** A PATH fix goes only if its folder is empty. */
  ifUnused: boolean;
}

/** How a task ended, and what the user should know of it. */
export interface Outcome {
  code: number;
  remark?: Text;
  /** An undo has left something in place, and `remark` says what. */
  isKept?: boolean;
}

/** Adds a folder to `base`, a service's PATH, in the drop-in `file`. Without `base`, it takes the folder off again. */
export interface ServicePathTask {
  kind: 'service-path';
  file: string;
  folder: string;
  base?: string;
}

export type FileTask =
  | { kind: 'write'; file: string; text: string }
  | { kind: 'mode'; file: string; mode: number }
  | { kind: 'clear'; file: string }
  | { kind: 'line-ends'; file: string; mode?: number };

/** What a step does. The text that the user sees is made from this and nothing else. */
export type Task =
  | CommandTask
  | { kind: 'shell'; text: string; cwd?: string }
  /** Gives `from`, which is a program, a command or a folder, the path `to` as well. A launcher is a script that starts it. */
  | { kind: 'link'; from: string; to: string; launcher?: boolean }
  /** Links those of the commands that a prefix holds into the folder `to`. */
  | { kind: 'links'; prefix: string; names: string[]; to: string }
  /** Lets the Python that this virtual environment's interpreter was made from import its packages. */
  | { kind: 'site'; interpreter: string }
  | DownloadTask
  | PathTask
  | ServicePathTask
  | FileTask
  | UndoTask;

export const ACTIONS = ['install', 'upgrade', 'path', 'prepare', 'repair', 'sign-in', 'remove'] as const;

export interface SkillRef {
  name: string;
  plugin?: string;
  path: string;
}

/** One thing to do for one tool, with what must come before it and after it, and how it is taken back. */
export interface Fix {
  tool: string;
  /** `prepare` readies a manager: a tap, a virtual environment, apt's lists. */
  action: (typeof ACTIONS)[number];
  task: Task;
  via: Manager | 'download' | 'shell' | 'profile' | 'file';
  source: 'catalog' | 'skill' | 'inferred';
  /** `source` in plain words. */
  sourceText: Text;
  needsRoot: boolean;
  /** The steps that wait for it run even when it fails. */
  optional?: boolean;
  notes: Text[];
  /** Why it will probably fail. Such a step is offered only when nothing better is known. */
  doubt?: Text;
  /** The command that it should leave behind, and the folder, where that is known. */
  leaves?: { command: string; folder?: string };
  /** What it installs. `at` is the name's place in `argv`, where other packages may join it. `with` follow it there. */
  package?: { name: string; at?: number; with?: string[] };
  /** What takes a command's work back. Skillbar's own tasks work that out as they run. */
  undo?: Task[];
  /** The files and folders that it makes if they are absent. They go when the last change that fills them does. */
  fills?: string[];
  /** The same for files that others may use too, which go only once they are empty. */
  touches?: string[];
  homepage?: string;
  before: Fix[];
  after: Fix[];
  /** Lower is better. */
  cost: number;
}

/** A fix in its place in a plan. Plain data with no secret in it. */
export interface Step extends Omit<Fix, 'before' | 'after' | 'cost'> {
  /** The same from plan to plan for as long as the step would do the same thing. */
  id: string;
  /** As `needKey` gives them. Empty for a step that only serves other steps. */
  needs: string[];
  /** The skills that need it. */
  skills: SkillRef[];
  /** Those of `skills` that will then be `ready`. */
  unblocks: SkillRef[];
  /** For an upgrade, the version that is there. */
  found?: string;
  wanted?: string;
  command: Text;
  /** Only a skill names it, or only inference does. */
  needsConfirmation: boolean;
  /** It is part of Install all: a skill declares the need, and the package is not known by inference alone. */
  inInstallAll: boolean;
  /** Ids of the steps that must succeed first. */
  prerequisites: string[];
  /** Ids of the steps that finish the job: a link under the usual name, the PATH fix for its folder. */
  followUps: string[];
  /** Ids of the next recipes to try, best first. They are in `Plan.fallbacks`. */
  alternatives: string[];
  /** Where any one of several commands would do: ids of the steps for the others, also in `Plan.fallbacks`. */
  choices: string[];
  /** It changes what the user gets outside skills too: which Node, which Python. */
  warnings: Text[];
  /** On the first step of each manager that `withFootprint` could ask: the bytes that all its steps fetch. */
  size?: number;
}

/** A need that no command meets on this machine. */
export interface Unfixable {
  need: string;
  tool: string;
  skills: SkillRef[];
  lacks: 'recipe' | 'rights' | 'setting' | 'remedy';
  why: Text;
  advice?: Text;
  homepage?: string;
  /** False when it is known only by inference. */
  declared: boolean;
}

export interface Plan {
  schema: 1;
  /** In running order: the tool that unblocks most skills first, each after its prerequisites. */
  steps: Step[];
  /** The steps that `alternatives` name, and those that only they depend on. */
  fallbacks: Step[];
  unfixable: Unfixable[];
}

/** The steps with these ids, with their prerequisites and follow-ups, in running order. Unknown ids give nothing. */
export function stepsToRun(plan: Pick<Plan, 'steps' | 'fallbacks'>, ids: readonly string[]): Step[] {
  const byId = new Map([...plan.fallbacks, ...plan.steps].map((step) => [step.id, step]));
  const ordered = new Set<Step>();
  const add = (id: string): void => {
    const step = byId.get(id);
    if (!step || ordered.has(step)) return;
    step.prerequisites.forEach(add);
    ordered.add(step);
    step.followUps.forEach(add);
  };
  ids.forEach(add);
  return [...ordered];
}
