import type { Text } from '../messages/message.ts';
import type { AgentId } from '../agents/agent.ts';
import type { Problem } from '../messages/errors.ts';
import type { Host } from '../host/host.ts';
import type { Evidence, NeedKind } from '../skills/need.ts';

export const STATUSES = [
  'unavailable',
  'at-risk',
  'unknown',
  'invalid',
  'ready',
  'unsupported',
  'disabled',
  'shadowed',
] as const;

export type Status = (typeof STATUSES)[number];
export type DependencyState = 'ok' | 'missing' | 'wrong-version' | 'broken' | 'off-path' | 'unknown';

/** What a check found out about one need. */
export interface Finding {
  readonly state: DependencyState;
  /** Where it was found. For `python`, the interpreter or the virtual environment that was looked in. */
  readonly path?: string;
  readonly version?: string;
  /** Present for every state but `ok`. */
  readonly reason?: Text;
  readonly warnings?: readonly Text[];
  /** It is `ok` only through Skillbar's settings or fallbacks: an agent needs `path` to reach it. */
  readonly hiddenFromAgents?: boolean;
  /** A copy that would do, which `path` hides by coming earlier on PATH. */
  readonly hides?: { path: string; version?: string };
  /** The skill's own check of this tool. It is the skill's shell text, so never hand it to an agent. */
  readonly verification?: string;
  /** It is `unknown` only until the user trusts the skill. */
  readonly awaitingTrust?: boolean;
  /** For a `package` or `any-command`: the command or library that it was checked as. */
  readonly checkedAs?: { kind: 'command' | 'python' | 'node'; name: string };
  /** What to do where no command helps: where to get a key, or why no package is known. */
  readonly advice?: Text;
}

/** A need, what was found, and the fix. */
export interface Dependency extends Finding {
  readonly kind: NeedKind;
  readonly name: string;
  readonly anyOf?: readonly string[];
  /** The manager that a `package` names. */
  readonly manager?: string;
  readonly required: boolean;
  readonly origin: 'declared' | 'inferred';
  readonly evidence?: readonly Evidence[];
  readonly wanted?: string;
  /** The command that would fix it on this machine. */
  readonly install?: string;
  /** Who chose `install`. An agent is never handed a skill's choice. */
  readonly installSource?: 'catalog' | 'skill' | 'inferred';
  readonly homepage?: string;
}

export interface SkillReport {
  readonly name: string;
  readonly description: string;
  readonly path: string;
  readonly agents: readonly AgentId[];
  readonly status: Status;
  readonly usable: boolean;
  readonly muted: boolean;
  /** It has a program of its own for `invoke`. */
  readonly runnable: boolean;
  readonly capabilities?: readonly string[];
  /** Why it is `unsupported`, `disabled`, `shadowed` or `invalid`. */
  readonly reason?: Text;
  /** The path of the skill that takes its name. */
  readonly shadowedBy?: string;
  readonly problems: readonly Problem[];
  readonly dependencies: readonly Dependency[];
}

/** What `health --json` prints. Text, tray, notifications and agent context are all views of it. */
export interface Report {
  readonly schema: 1;
  readonly total: number;
  readonly usable: number;
  readonly unavailable: number;
  /** Unavailable skills that are not muted. */
  readonly attention: number;
  readonly counts: Readonly<Record<Status, number>>;
  readonly checkedAt: string;
  readonly host: Pick<
    Host,
    'os' | 'arch' | 'container' | 'pathSource' | 'shell' | 'shellFailure' | 'offline'
  >;
  /** About the scan as a whole: an unreadable folder, a limit reached, a cache that could not be saved. */
  readonly problems: readonly Problem[];
  readonly skills: readonly SkillReport[];
}

/** A required dependency that is known not to work. */
export function isLacking(dependency: Dependency): boolean {
  return dependency.required && dependency.state !== 'ok' && dependency.state !== 'unknown';
}

export function isUsable(status: Status): boolean {
  return status === 'ready' || status === 'at-risk' || status === 'unknown';
}

/** Its status is one that its dependencies decide. */
export function isInUse({ status }: Pick<SkillReport, 'status'>): boolean {
  return isUsable(status) || status === 'unavailable';
}
