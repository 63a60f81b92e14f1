import type { AgentsHere } from '../agents/agents-here.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill, Subject } from '../skills/skill.ts';
import { allRows, type Report, type SkillReport } from './report.ts';
import type { Results } from './results.ts';

/** What one scan saw and found. Nothing changes it afterwards. */
export interface Scan extends Readonly<ScanContext> {
  /** A row of the report and its subject have the same `path`. */
  readonly subjects: readonly Subject[];
  /** The subjects that are skills. */
  readonly skills: readonly Skill[];
  readonly results: Results;
  readonly report: Report;
  /** The folders that were searched for skills, whether or not they exist. */
  readonly folders: readonly string[];
  readonly agents: AgentsHere;
  readonly reads: Reads;
}

/** The package folders and settings files that decided a verdict, for whoever watches them. */
export interface Reads {
  readonly folders: ReadonlySet<string>;
  readonly files: ReadonlySet<string>;
}

export interface PickedSkill {
  readonly skill: Skill;
  readonly row: SkillReport;
}

/** A scan of other folders, for one agent, or without the login shell's PATH must not replace what is known. */
export function isWhole({ session, host }: Scan): boolean {
  return session.dirs.length === 0 && !session.agent && !host.blind;
}

/** Each skill's row with the skill that it describes. */
export function withSkills({ skills, report }: Pick<Scan, 'skills' | 'report'>): PickedSkill[] {
  return paired(skills, report.skills);
}

/** The same for integrations too. */
export function withSubjects({ subjects, report }: Pick<Scan, 'subjects' | 'report'>): PickedSkill[] {
  return paired(subjects, allRows(report));
}

function paired(subjects: readonly Subject[], rows: readonly SkillReport[]): PickedSkill[] {
  const byPath = new Map(subjects.map((subject) => [subject.path, subject]));
  return rows.flatMap((row) => {
    const skill = byPath.get(row.path);
    return skill ? [{ skill, row }] : [];
  });
}
