import type { AgentId } from '../agents/agent.ts';
import type { Text } from '../messages/message.ts';
import type { Need } from '../skills/need.ts';
import type { Subject } from '../skills/skill.ts';
import type { Dependency, Finding, Report, SkillReport, Status, Verdict } from './report.ts';

/** What a scan found, as plain data. The report, and one agent's report, are views of it. */
export interface Results extends Pick<Report, 'agent' | 'checkedAt' | 'host' | 'problems'> {
  readonly subjects: readonly Result[];
  /** By a skill's path. It is never stored with the rest. */
  readonly uses?: Readonly<Record<string, Usage>>;
}

export type Usage = Required<Pick<SkillReport, 'uses' | 'lastUsedAt'>>;

export interface Result {
  readonly subject: Subject;
  readonly muted: boolean;
  /** The first always has findings. It is Skillbar's own when no agent loads the subject. */
  readonly checks: readonly [Check, ...Check[]];
  /** For each need, what would fix the worst of its findings. */
  readonly fixes?: readonly (Advice | undefined)[];
}

/** One subject in one agent's environment, or with no `agent` in Skillbar's own. */
export interface Check {
  agent?: AgentId;
  /** The verdict, when it is one that no finding can change. */
  fixed?: Verdict;
  /** For each need, unless that does not hold for this agent. Empty for an agent that does not load the subject. */
  findings: (Finding | undefined)[];
  /** "a -> b -> a", for a skill that needs itself. */
  cycle?: string;
  warnings?: Text[];
}

export type Advice = Pick<Dependency, 'install' | 'installSource' | 'homepage' | 'advice'>;

export function isRequired(need: Need, { required, state }: Finding): boolean {
  // A guess that cannot even be checked is no ground for doubting the subject.
  return required ?? (need.required && !(need.origin === 'inferred' && state === 'unknown'));
}

/** A check's status, and the index of the first need that gives it that status, or -1. */
export function statusOf(
  { needs, readable }: Subject,
  { fixed, findings }: Check,
): { status: Status; cause: number } {
  if (fixed) return { status: fixed.status, cause: -1 };
  let [atRisk, unknown] = [-1, -1];
  for (const [cause, need] of needs.entries()) {
    const finding = findings[cause];
    if (!finding || finding.state === 'ok' || !isRequired(need, finding)) continue;
    if (finding.state === 'unknown') unknown = unknown < 0 ? cause : unknown;
    else if (need.origin === 'declared' && !finding.ability) return { status: 'unavailable', cause };
    else atRisk = atRisk < 0 ? cause : atRisk;
  }
  if (atRisk >= 0) return { status: 'at-risk', cause: atRisk };
  return { status: unknown >= 0 || readable === 'partly' ? 'unknown' : 'ready', cause: unknown };
}
