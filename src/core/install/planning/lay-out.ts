import { createHash } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { RULES, type Manager } from '../../catalog/managers/list.ts';
import { msg, type Text } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { rulesOf } from '../calls.ts';
import { describeTask } from '../describe-task.ts';
import { chainOf, keyOf, tierOf } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import type { Choice, Gap } from '../gap.ts';
import { stepsToRun, type Fix, type Plan, type SkillRef, type Step } from '../plan.ts';

interface Draft {
  fix: Fix;
  /** Those that it closes itself. */
  gaps: Set<Gap>;
  /** Those that it has any part in closing. */
  serves: Set<Gap>;
  /** Those that it would close as an alternative. */
  standsIn: Set<Gap>;
  alternatives: Set<string>;
  /** By the command that each gives. */
  choices: Map<string, string>;
  /** Of all who chose it: two tools of one package each need their own link. */
  after: Fix[];
  notes: Text[];
  inInstallAll: boolean;
}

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
  const drafts = new Map<string, Draft>();
  const draftOf = (fix: Fix): Draft => {
    const draft = drafts.get(idOf(fix)) ?? emptyDraft(fix);
    if (tierOf(fix) < tierOf(draft.fix)) draft.fix = fix;
    drafts.set(idOf(fix), draft);
    return draft;
  };

  for (const { gaps, fixes, refusals } of choices) {
    const [fix, ...others] = fixes;
    if (!fix) continue;
    const main = draftOf(fix);
    const { anyOf } = gaps[0].dependency;
    // A sign-in needs the user, so it is asked for on its own.
    const inInstallAll = fix.action !== 'sign-in' && gaps.some(isDefault);
    for (const gap of gaps) main.gaps.add(gap);
    main.after.push(...fix.after);
    for (const part of chainOf(fix).map(draftOf)) {
      for (const gap of gaps) part.serves.add(gap);
      part.inInstallAll ||= inInstallAll;
    }
    if (refusals.includes(RULES.brew.notAsRoot ?? '')) main.notes = [msg('install.brewNotUsed')];
    for (const other of others) {
      if (idOf(other) === idOf(fix)) continue;
      const isChoice = anyOf && other.tool !== fix.tool && !main.choices.has(other.tool);
      if (isChoice) main.choices.set(other.tool, idOf(other));
      if (main.alternatives.size < MAX_ALTERNATIVES) main.alternatives.add(idOf(other));
      else if (!isChoice) continue;
      chainOf(other).forEach(draftOf);
      for (const gap of gaps) draftOf(other).standsIn.add(gap);
    }
  }

  const all = [...drafts.values()].map((draft) => ({ draft, step: stepOf(machine, draft) }));
  const leading = all
    .flatMap(({ draft, step }) => (draft.gaps.size > 0 ? [step] : []))
    .sort(
      (a, b) =>
        Number(b.inInstallAll) - Number(a.inInstallAll) ||
        b.unblocks.length - a.unblocks.length ||
        b.skills.length - a.skills.length ||
        a.tool.localeCompare(b.tool, 'en'),
    );
  const every = all.map(({ step }) => step);
  const steps = stepsToRun(
    { steps: every, fallbacks: [] },
    leading.map(({ id }) => id),
  );
  const planned = new Set(steps);
  return { steps, fallbacks: every.filter((step) => !planned.has(step)) };
}

function emptyDraft(fix: Fix): Draft {
  const [gaps, serves, standsIn] = [new Set<Gap>(), new Set<Gap>(), new Set<Gap>()];
  return {
    fix,
    gaps,
    serves,
    standsIn,
    alternatives: new Set(),
    choices: new Map(),
    after: [],
    notes: [],
    inInstallAll: false,
  };
}

function stepOf({ host, catalog }: Machine, draft: Draft): Step {
  const { before, after, cost: _cost, ...fix } = draft.fix;
  const gaps = [...(draft.gaps.size > 0 || draft.serves.size > 0 ? draft.gaps : draft.standsIn)];
  const closed = new Set(gaps.map(({ dependency }) => dependency));
  const unblocked = gaps.filter(
    ({ row }) =>
      row.status !== 'ready' &&
      row.dependencies.every((each) => !each.required || each.state === 'ok' || closed.has(each)),
  );
  const runtime = fix.action === 'upgrade' ? RUNTIMES.get(fix.tool) : undefined;
  const name = fix.package?.name ?? '';
  const isUnchecked =
    fix.source !== 'catalog' &&
    name !== '' &&
    !isAbsolute(name) &&
    !rulesOf(fix)?.distros &&
    !(
      catalog.byPackage(name, fix.via as Manager) ??
      (fix.via === 'npm' ? catalog.isNodePackage(name) : catalog.isPythonPackage(name))
    );
  const bounds = new Set(gaps.flatMap(({ dependency }) => dependency.wanted ?? []));
  return {
    id: idOf(draft.fix),
    ...fix,
    needs: [...new Set(gaps.map(({ dependency }) => needKey(dependency)))],
    skills: refsOf(gaps.length > 0 ? gaps : [...draft.serves]),
    unblocks: refsOf(unblocked),
    found: gaps.find(({ dependency }) => dependency.state === 'wrong-version')?.dependency.version,
    wanted: [...bounds].join(', ') || undefined,
    command: describeTask(fix.task, host),
    needsConfirmation: fix.source !== 'catalog',
    inInstallAll: draft.inInstallAll,
    prerequisites: [...new Set(before.map(idOf))],
    followUps: [...new Set([...after, ...draft.after].map(idOf))],
    alternatives: [...draft.alternatives],
    choices: [...draft.choices.values()],
    warnings: [
      ...(runtime ? [msg('install.changesRuntime', { runtime })] : []),
      ...(isUnchecked ? [msg('install.nameUnchecked', { name })] : []),
    ],
    notes: [...fix.notes, ...draft.notes],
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
