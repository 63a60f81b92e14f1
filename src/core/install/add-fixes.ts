import type { Report } from '../health/report.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';
import { isGap } from './gap.ts';

/** Gives each dependency that is lacking the command that would fix it here, or else advice. */
export async function addFixes(report: Report, skills: Skill[], context: ScanContext): Promise<void> {
  const gaps = report.skills.flatMap((row, index) => {
    const skill = skills[index];
    if (!skill || row.status === 'unsupported') return [];
    // Mere mentions are most of a large report, and nobody is asked to install them.
    const needed = row.dependencies.filter(({ required, origin }) => required || origin === 'declared');
    return needed.filter(isGap).map((dependency) => ({ skill, row, dependency }));
  });
  if (gaps.length > 0) await (await import('./fill-fixes.ts')).fillFixes(gaps, skills, context);
}
