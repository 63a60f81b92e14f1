import type { AgentId } from '../agents/agent.ts';
import type { Problem } from '../messages/errors.ts';
import type { Text } from '../messages/message.ts';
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

export interface Dependency {
  kind: NeedKind;
  name: string;
  anyOf?: string[];
  /** The manager that a `package` names. */
  manager?: string;
  required: boolean;
  origin: 'declared' | 'inferred';
  evidence?: Evidence[];
  state: DependencyState;
  /** Where it was found. For `python`, the interpreter or the virtual environment that was looked in. */
  path?: string;
  version?: string;
  wanted?: string;
  /** Present for every state but `ok`. */
  reason?: Text;
  warnings?: Text[];
  /** It is `ok` only through Skillbar's settings or fallbacks: an agent needs `path` to reach it. */
  hiddenFromAgents?: boolean;
  /** A copy that would do, which `path` hides by coming earlier on PATH. */
  hides?: { path: string; version?: string };
  /** The skill's own check of this tool. It is the skill's shell text, so never hand it to an agent. */
  verification?: string;
  /** It is `unknown` only until the user trusts the skill. */
  awaitingTrust?: boolean;
  /** For a `package` or `any-command`: the command or library that it was checked as. */
  checkedAs?: { kind: 'command' | 'python' | 'node'; name: string };
  /** The command that would fix it on this machine. */
  install?: string;
  /** Who chose `install`. An agent is never handed a skill's choice. */
  installSource?: 'catalog' | 'skill' | 'inferred';
  /** What to do where no command helps: where to get a key, or why no package is known. */
  advice?: Text;
  homepage?: string;
}

export interface SkillReport {
  name: string;
  description: string;
  path: string;
  agents: AgentId[];
  status: Status;
  usable: boolean;
  muted: boolean;
  /** It has a program of its own for `invoke`. */
  runnable: boolean;
  capabilities?: string[];
  /** Why it is `unsupported`, `disabled`, `shadowed` or `invalid`. */
  reason?: Text;
  /** The path of the skill that takes its name. */
  shadowedBy?: string;
  problems: Problem[];
  dependencies: Dependency[];
}

/** What `health --json` prints. Text, tray, notifications and agent context are all views of it. */
export interface Report {
  schema: 1;
  total: number;
  usable: number;
  unavailable: number;
  /** Unavailable skills that are not muted. */
  attention: number;
  counts: Record<Status, number>;
  checkedAt: string;
  host: Pick<Host, 'os' | 'arch' | 'container' | 'pathSource' | 'shell' | 'shellFailure' | 'offline'>;
  /** About the scan as a whole: an unreadable folder, a limit reached, a cache that could not be saved. */
  problems: Problem[];
  skills: SkillReport[];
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
