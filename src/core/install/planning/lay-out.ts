import { createHash } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { RULES, type Manager } from '../../catalog/managers/list.ts';
import type { Dependency } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { rulesOf } from '../calls.ts';
import { describeTask } from '../describe-task.ts';
import { chainOf, keyOf, tierOf } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import type { Choice, Gap } from '../gap.ts';
import { stepsToRun, type Fix, type Plan, type SkillRef, type Step } from '../plan.ts';

/** A gap's part in a step: the step closes it, helps another to, or would close it if the first choice failed. */
type Role = 'closes' | 'serves' | 'standsIn';

const MAX_ALTERNATIVES = 3;
const RUNTIMES = new Map([
  ['node', 'Node'],
  ['python3', 'Python'],
  ['python', 'Python'],
]);

/** Flattens the chosen fixes into steps, one for each distinct thing to do. */
export function layOut(
  machine: Machine,
  choices: Choice[],
  isDefault: (gap: Gap) => boolean,
): Pick<Plan, 'steps' | 'fallbacks'> {
  const drafts = new Map<string, { step: Step } & Record<Role, Gap[]>>();
  const add = (fix: Fix, role: Role, gaps: Gap[]): Step => {
    const draft = drafts.get(keyOf(fix)) ?? {
      step: stepOf(machine, fix),
      closes: [],
      serves: [],
      standsIn: [],
    };
    drafts.set(keyOf(fix), draft);
    draft[role].push(...gaps);
    return draft.step;
  };
  // Two skills may name one package with different authority, and its step takes the soundest.
  const all = choices.flatMap(({ fixes }) => fixes.slice(0, 1).flatMap(chainOf));
  for (const fix of all.sort((a, b) => tierOf(a) - tierOf(b))) add(fix, 'serves', []);

  for (const {
    gaps,
    fixes: [fix, ...others],
    refusals,
  } of choices) {
    if (!fix) continue;
    const step = add(fix, 'closes', gaps);
    // Two tools of one package each need their own link.
    step.followUps = [...new Set([...step.followUps, ...fix.after.map(idOf)])];
    // A sign-in needs the user, so it is asked for on its own.
    const inInstallAll = fix.action !== 'sign-in' && gaps.some(isDefault);
    for (const part of chainOf(fix)) add(part, 'serves', gaps).inInstallAll ||= inInstallAll;
    if (refusals.includes(RULES.brew.notAsRoot ?? ''))
      step.notes = [...fix.notes, msg('install.brewNotUsed')];
    const tools = new Set([fix.tool]);
    for (const other of others.filter((each) => keyOf(each) !== keyOf(fix))) {
      const isChoice = gaps[0].dependency.anyOf && !tools.has(other.tool);
      if (!isChoice && step.alternatives.length >= MAX_ALTERNATIVES) continue;
      tools.add(other.tool);
      for (const part of chainOf(other)) add(part, 'standsIn', part === other ? gaps : []);
      if (isChoice) step.choices = [...new Set([...step.choices, idOf(other)])];
      step.alternatives = [...new Set([...step.alternatives, idOf(other)])].slice(0, MAX_ALTERNATIVES);
    }
  }

  const every = [...drafts.values()].map(({ step, closes, serves, standsIn }) => {
    const gaps = serves.length > 0 ? closes : standsIn;
    return { ...step, ...purposeOf(gaps), skills: refsOf(gaps.length > 0 ? gaps : serves) };
  });
  const closing = new Set(
    [...drafts.values()].flatMap(({ step, closes }) => (closes.length > 0 ? step.id : [])),
  );
  const leading = every
    .filter(({ id }) => closing.has(id))
    .sort(
      (a, b) =>
        Number(b.inInstallAll) - Number(a.inInstallAll) ||
        b.unblocks.length - a.unblocks.length ||
        b.skills.length - a.skills.length ||
        a.tool.localeCompare(b.tool, 'en'),
    );
  const steps = new Set(
    stepsToRun(
      { steps: every, fallbacks: [] },
      leading.map(({ id }) => id),
    ),
  );
  return { steps: [...steps], fallbacks: every.filter((step) => !steps.has(step)) };
}

function stepOf({ host, catalog }: Machine, whole: Fix): Step {
  const { before, after, cost: _cost, ...fix } = whole;
  const { action, tool, source, via, package: { name = '' } = {} } = fix;
  const runtime = action === 'upgrade' && RUNTIMES.get(tool);
  const isLibrary = via === 'npm' ? catalog.isNodePackage(name) : catalog.isPythonPackage(name);
  const isPublished = source !== 'catalog' && name && !isAbsolute(name) && !rulesOf(fix)?.distros;
  const isUnchecked = isPublished && !isLibrary && !catalog.byPackage(name, via as Manager);
  return {
    id: idOf(whole),
    ...fix,
    ...purposeOf([]),
    command: describeTask(fix.task, host),
    needsConfirmation: source !== 'catalog',
    inInstallAll: false,
    prerequisites: [...new Set(before.map(idOf))],
    followUps: after.map(idOf),
    alternatives: [],
    choices: [],
    warnings: [
      ...(runtime ? [msg('install.changesRuntime', { runtime })] : []),
      ...(isUnchecked ? [msg('install.nameUnchecked', { name })] : []),
    ],
  };
}

function purposeOf(gaps: Gap[]): Pick<Step, 'needs' | 'skills' | 'unblocks' | 'found' | 'wanted'> {
  const closed = gaps.map(({ dependency }) => dependency);
  const isClosed = new Set(closed);
  const works = (each: Dependency): boolean => !each.required || each.state === 'ok' || isClosed.has(each);
  return {
    needs: [...new Set(closed.map(needKey))],
    skills: refsOf(gaps),
    unblocks: refsOf(gaps.filter(({ row }) => row.status !== 'ready' && row.dependencies.every(works))),
    found: closed.find(({ state }) => state === 'wrong-version')?.version,
    wanted: [...new Set(closed.flatMap(({ wanted }) => wanted ?? []))].join(', ') || undefined,
  };
}

export function refsOf(gaps: Gap[]): SkillRef[] {
  const rows = new Set(gaps.map(({ row }) => row));
  // A stand-in has no path.
  return [...rows].flatMap(({ name, plugin, path }) => (path ? [{ name, plugin, path }] : []));
}

function idOf(fix: Fix): string {
  return createHash('sha256').update(keyOf(fix)).digest('hex').slice(0, 12);
}
