import { checkSubjects } from '../../health/check/check-subjects.ts';
import { checkContext, type CheckContext } from '../../health/inspection.ts';
import { rowOf } from '../../health/report-view.ts';
import { isInUse, isLacking, needsAttention, type Dependency } from '../../health/report.ts';
import type { Advice } from '../../health/results.ts';
import { withSubjects, type PickedSkill, type Scan } from '../../health/scanned.ts';
import { needKey } from '../../skills/need.ts';
import { newSubject } from '../../skills/blank.ts';
import { tierOf } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { openMachine } from '../fixes/open-machine.ts';
import { CHOICES, isGap, type Choice, type Gap } from '../gap.ts';
import type { Plan } from '../plan.ts';
import { reportAdvice, unfixableOf } from './advice.ts';
import { chooseFixes } from './choose-fixes.ts';
import { layOut } from './lay-out.ts';

/** With none of these, a plan is for all that needs attention. */
export interface Selection {
  /** Paths of skills. */
  skills?: string[];
  /** Commands or ids that the catalog knows, whether or not a skill needs them. */
  tools?: string[];
  /** For needs that no skill owns: a `newSubject` with no path, and its row from `checkOne`. */
  standIns?: PickedSkill[];
  /** As `needKey` gives them, required or not. Without it, all that those skills require and lack. */
  needs?: string[];
}

/** The steps for a selection, on this machine or on another. It changes nothing. */
export async function planInstall(scan: Scan, selection: Selection = {}, other?: Machine): Promise<Plan> {
  const rows = withSubjects(scan);
  const { skills, tools = [], standIns = [], needs } = selection;
  const defaults = new Set(
    lacksOf(
      rows,
      rows.filter(({ row }) => needsAttention(row)),
    ).map(keyOfGap),
  );
  const isNamed = skills !== undefined || tools.length + standIns.length > 0;
  const paths = new Set(skills);
  const named = rows.filter(({ row }) =>
    isNamed
      ? paths.has(row.path) && row.status !== 'unsupported'
      : isInUse(row) && !row.muted && !row.example,
  );
  const gaps = [
    ...lacksOf(rows, [...named, ...standIns], needs),
    ...(await Promise.all(tools.map((name) => toolGaps(scan, rows, name)))).flat(),
  ];

  const machine = other ?? openMachine(scan, scan.subjects);
  const known =
    (other ? undefined : CHOICES.get(scan.results.subjects)) ?? (await chooseFixes(machine, rows));
  const rest = new Map(gaps.map((gap) => [keyOfGap(gap), gap]));
  const selected = known.flatMap((choice): Choice[] => {
    const [first, ...others] = choice.gaps.filter((gap) => rest.has(keyOfGap(gap)));
    return first ? [{ ...choice, gaps: [first, ...others] }] : [];
  });
  for (const gap of selected.flatMap((choice) => choice.gaps)) rest.delete(keyOfGap(gap));
  const choices = oncePerCommand([...selected, ...(await chooseFixes(machine, rows, [...rest.values()]))]);
  scan.session.caches.save();
  return {
    schema: 1,
    ...layOut(machine, choices, (gap) => defaults.has(keyOfGap(gap))),
    unfixable: unfixableOf(
      machine,
      choices.filter(({ fixes }) => fixes.length === 0),
    ),
  };
}

/** The choices for a scan's rows, and what its report says of each gap. */
export async function planReport(
  context: CheckContext,
  rows: PickedSkill[],
): Promise<{ choices: Choice[]; advice: Map<Dependency, Advice> }> {
  const machine = openMachine(context, context.subjects);
  const choices = await chooseFixes(machine, rows);
  return { choices, advice: reportAdvice(machine, choices) };
}

function keyOfGap({ row, dependency }: Gap): string {
  return `${row.path}\0${needKey(dependency)}`;
}

/** What these skills lack, and the skills that they depend on. */
function lacksOf(all: PickedSkill[], named: PickedSkill[], needs?: string[]): Gap[] {
  const byName = new Map(all.filter(({ row }) => isInUse(row)).map((each) => [each.row.name, each]));
  const chosen = new Set(named);
  const gaps: Gap[] = [];
  for (const { skill, row } of chosen) {
    for (const dependency of row.dependencies) {
      const other = dependency.kind === 'skill' && isLacking(dependency) && byName.get(dependency.name);
      // That skill's own gaps stand for it, unless the two wait for each other.
      const isInCycle = row.problems.some(({ code }) => code === 'ERR_DEP_CYCLE');
      if (other && !isInCycle && other.row.dependencies.some(isLacking)) chosen.add(other);
      else if (needs ? needs.includes(needKey(dependency)) && isGap(dependency) : isLacking(dependency))
        gaps.push({ skill, row, dependency });
    }
  }
  return gaps;
}

/** The gaps of the skills that lack a tool, which may bound its version, or else of a stand-in. */
async function toolGaps(scan: Scan, rows: PickedSkill[], name: string): Promise<Gap[]> {
  const commands = scan.catalog.byCommand(name) ? [name] : (scan.catalog.byPackage(name)?.commands ?? []);
  const lacking = lacksOf(
    [],
    rows.filter(({ row }) => isInUse(row)),
  ).filter(({ dependency }) => dependency.kind === 'command' && commands.includes(dependency.name));
  if (lacking.length > 0) return lacking;
  const need = { kind: 'command', name: commands[0] ?? name, required: true, origin: 'declared' } as const;
  const skill = newSubject({ name, needs: [need] });
  const { subjects } = await checkSubjects([skill], checkContext(scan, scan.subjects));
  return lacksOf(
    [],
    subjects.map((result) => ({ skill, row: rowOf(result) })),
  );
}

/** Where any copy of a command would do, one skill's recipe serves the others in the same plan. */
function oncePerCommand(choices: Choice[]): Choice[] {
  const commandOf = ({ gaps: [{ dependency }] }: Choice): string | undefined =>
    dependency.kind === 'command' &&
    dependency.state === 'missing' &&
    !dependency.wanted &&
    !dependency.remedy
      ? dependency.name
      : undefined;
  const tier = ({ fixes: [fix] }: Choice): number => (fix ? tierOf(fix) : Infinity);
  const soundest = new Map<string | undefined, Choice>();
  for (const choice of choices) {
    const lead = soundest.get(commandOf(choice));
    if (commandOf(choice) && (!lead || tier(choice) < tier(lead))) soundest.set(commandOf(choice), choice);
  }
  return choices.map((choice) => {
    const lead = soundest.get(commandOf(choice)) ?? choice;
    return { ...choice, fixes: [...new Set([...lead.fixes, ...choice.fixes])] };
  });
}
