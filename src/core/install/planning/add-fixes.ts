import type { Report } from '../../health/report.ts';
import { withSkills } from '../../health/scanned.ts';
import type { ScanContext } from '../../host/session.ts';
import type { Skill } from '../../skills/skill.ts';
import { isGap } from '../gap.ts';

/** The report, with the command that would fix each lacking dependency here, or else advice. */
export async function withFixes(
  report: Report,
  skills: readonly Skill[],
  context: ScanContext,
): Promise<Report> {
  const gaps = withSkills({ skills, report }).flatMap(({ skill, row }) => {
    if (row.status === 'unsupported') return [];
    // Mere mentions are most of a large report, and nobody is asked to install them.
    const needed = row.dependencies.filter(({ required, origin }) => required || origin === 'declared');
    return needed.filter(isGap).map((dependency) => ({ skill, row, dependency }));
  });
  if (gaps.length === 0) return report;
  const fixes = await (await import('./find-fixes.ts')).findFixes(gaps, skills, context);
  const rows = report.skills.map((row) =>
    row.dependencies.some((each) => fixes.has(each))
      ? { ...row, dependencies: row.dependencies.map((each) => fixes.get(each) ?? each) }
      : row,
  );
  return { ...report, skills: rows };
}
