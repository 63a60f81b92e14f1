import type { AgentsHere } from '../agents/discovery/agents-here.ts';
import type { Reads } from '../files/witness.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill, Subject } from '../skills/skill.ts';
import { reportOf } from './report-view.ts';
import { allRows, type Report, type SkillReport } from './report.ts';
import type { Results } from './results.ts';

/** What one scan found, and all that it read for that. Nothing changes it afterwards. */
export interface Snapshot extends Readonly<ScanContext> {
  readonly results: Results;
  readonly reads: Reads;
  /** These three are views of `results`. A row of the report and its subject have the same `path`. */
  readonly report: Report;
  readonly subjects: readonly Subject[];
  readonly skills: readonly Skill[];
}

/** With the agents' environments, which hold secrets and are never stored. Whoever changes or runs something needs them. */
export interface Scan extends Snapshot {
  readonly agents: AgentsHere;
}

export interface PickedSkill {
  readonly skill: Skill;
  readonly row: SkillReport;
}

export function snapshotOf<Context extends ScanContext>(
  context: Context,
  results: Results,
  reads: Reads,
): Context & Snapshot {
  const subjects = results.subjects.map(({ subject }) => subject);
  const skills = subjects.filter(({ integration }) => !integration);
  return { ...context, results, reads, report: reportOf(results), subjects, skills };
}

/** A scan of other folders, for one agent, or without the login shell's PATH must not replace what is known. */
export function isWhole({ session, host }: Snapshot): boolean {
  return session.dirs.length === 0 && !session.agent && !host.blind;
}

/** Each row with the skill or integration that it describes. */
export function withSubjects({ subjects, report }: Pick<Scan, 'subjects' | 'report'>): PickedSkill[] {
  const byPath = new Map(subjects.map((subject) => [subject.path, subject]));
  return allRows(report).flatMap((row) => {
    const skill = byPath.get(row.path);
    return skill ? [{ skill, row }] : [];
  });
}

export function withSkills({ skills, report }: Pick<Scan, 'skills' | 'report'>): PickedSkill[] {
  return withSubjects({ subjects: skills, report });
}
