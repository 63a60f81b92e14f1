import type { AgentId } from '../../agents/agent.ts';
import { checkSubjects } from '../../health/check/check-subjects.ts';
import { checkContext, type CheckContext } from '../../health/inspection.ts';
import { dependenciesOf, rowOf } from '../../health/report-view.ts';
import type { SkillReport } from '../../health/report.ts';
import type { Result, Results } from '../../health/results.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { Subject } from '../../skills/skill.ts';
import { CHOICES, gapsOf, isAsked, isPythonLibrary } from '../gap.ts';

/** The results, with the command that would fix each lacking need here, or else advice. */
export async function withFixes(results: Results, context: CheckContext): Promise<Results> {
  const found = results.subjects.map((result) => dependenciesOf(result));
  const rows = results.subjects.flatMap((result, index) =>
    // A skill that works has a say in which version of a library another gets.
    found[index]?.some((each) => each && (isAsked(each) || (each.required && isPythonLibrary(each))))
      ? { skill: result.subject, row: rowOf(result, undefined, found[index]) }
      : [],
  );
  if (gapsOf(rows).length === 0) return results;
  const { choices, advice } = await (await import('./plan-install.ts')).planReport(context, rows);
  const subjects = results.subjects.map((result, index) => {
    const fixes = found[index]?.map((dependency) => dependency && advice.get(dependency));
    return fixes?.some(Boolean) ? { ...result, fixes } : result;
  });
  CHOICES.set(subjects, choices);
  return { ...results, subjects };
}

/** The system's manager is slow to answer, so it is asked at once if a declared tool is not on the PATH. */
export async function askManagerAhead(context: CheckContext): Promise<void> {
  const toolbox = toolboxFor(context);
  const declared = new Set(
    context.subjects.flatMap(({ needs }) =>
      needs.flatMap(({ kind, name }) => (kind === 'command' ? name : [])),
    ),
  );
  const packages = [...declared].flatMap((name) => {
    const entry = context.catalog.byCommand(name);
    return entry && !toolbox.find(name) ? entry.packages : [];
  });
  if (packages.length === 0) return;
  const [{ openMachine }, { offerOf }] = await Promise.all([
    import('../fixes/open-machine.ts'),
    import('../fixes/offers.ts'),
  ]);
  const machine = openMachine(context, context.subjects);
  for (const { manager, name } of packages)
    if (manager === machine.systemManager) void offerOf(machine, manager, name);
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
