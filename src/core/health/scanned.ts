import type { AgentsHere } from '../agents/agents-here.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';
import type { Report, SkillReport } from './report.ts';

/** What one scan saw and found. Nothing changes it afterwards. */
export interface Scan extends Readonly<ScanContext> {
  /** A row of the report and its skill have the same `path`. */
  readonly skills: readonly Skill[];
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

/** Each row with the skill that it describes. */
export function withSkills({ skills, report }: Pick<Scan, 'skills' | 'report'>): PickedSkill[] {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  return report.skills.flatMap((row) => {
    const skill = byPath.get(row.path);
    return skill ? [{ skill, row }] : [];
  });
}
