import type { AgentId } from '../../agents/agent.ts';
import { checkSubjects } from '../../health/check/check-subjects.ts';
import { checkContext, type CheckContext } from '../../health/inspection.ts';
import { dependenciesOf, rowOf } from '../../health/report-view.ts';
import type { SkillReport } from '../../health/report.ts';
import type { Advice, Result, Results } from '../../health/results.ts';
import type { ScanContext } from '../../host/session.ts';
import type { Subject } from '../../skills/skill.ts';
import { isGap } from '../gap.ts';

/** The results, with the command that would fix each lacking need here, or else advice. */
export async function withFixes(results: Results, context: CheckContext): Promise<Results> {
  const found = results.subjects.map((result) => dependenciesOf(result));
  const gaps = results.subjects.flatMap((result, index) => {
    // Mere mentions are most of a large report, and nobody is asked to install them.
    const lacking = (found[index] ?? []).flatMap((each) =>
      each && (each.required || each.origin === 'declared') && isGap(each) ? each : [],
    );
    const row = lacking.length > 0 && rowOf(result, undefined, found[index]);
    return row && row.status !== 'unsupported'
      ? lacking.map((dependency) => ({ skill: result.subject, row, dependency }))
      : [];
  });
  if (gaps.length === 0) return results;
  const fixed = await (await import('./find-fixes.ts')).findFixes(gaps, context.subjects, context);
  const subjects = results.subjects.map((result, index) => {
    const fixes = found[index]?.map((dependency): Advice | undefined => {
      const fix = dependency && fixed.get(dependency);
      return (
        fix && {
          install: fix.install,
          installSource: fix.installSource,
          homepage: fix.homepage,
          advice: fix.advice ?? dependency.advice,
        }
      );
    });
    return fixes?.some(Boolean) ? { ...result, fixes } : result;
  });
  return { ...results, subjects };
}

/** One subject's row, checked anew and with its fixes: for `agent`, or else in Skillbar's own environment, where runs take place. */
export async function checkOne(
  context: ScanContext & Partial<Pick<CheckContext, 'subjects' | 'agents'>>,
  subject: Subject,
  agent?: AgentId,
): Promise<SkillReport> {
  const shared = checkContext(context, context.subjects ?? [subject]);
  const others = subject.needs.some(({ kind }) => kind === 'skill')
    ? shared.subjects.filter(({ path }) => path !== subject.path)
    : [];
  const results = await checkSubjects([subject, ...others], shared, agent && [agent]);
  const { subjects } = await withFixes({ ...results, subjects: results.subjects.slice(0, 1) }, shared);
  return rowOf(subjects[0] as Result, agent);
}
