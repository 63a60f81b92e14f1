import { createHash } from 'node:crypto';
import { RULES } from '../../catalog/managers/list.ts';
import { msg, type Text } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { describeTask } from '../describe-task.ts';
import type { Gap } from '../gap.ts';
import { stepsToRun, type Plan, type SkillRef, type Step } from '../plan.ts';
import type { Machine } from '../ways/machine.ts';
import { chainOf, keyOf, tierOf, type Way } from '../ways/way.ts';
import type { Want } from './wants.ts';

/** The way that a want takes, and those to try if it fails. */
export interface Choice {
  want: Want;
  way: Way;
  others: Way[];
  refusals: Text[];
}

interface Draft {
  way: Way;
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
  after: Way[];
  notes: Text[];
  inInstallAll: boolean;
}

const MAX_ALTERNATIVES = 3;
const RUNTIMES = new Map([
  ['node', 'Node'],
  ['python3', 'Python'],
  ['python', 'Python'],
]);

/** Flattens the chosen trees into steps, one for each distinct thing to do. */
export function layOut(machine: Machine, choices: Choice[]): Pick<Plan, 'steps' | 'fallbacks'> {
  const drafts = new Map<string, Draft>();
  const draftOf = (way: Way): Draft => {
    const draft = drafts.get(idOf(way)) ?? emptyDraft(way);
    if (tierOf(way) < tierOf(draft.way)) draft.way = way;
    drafts.set(idOf(way), draft);
    return draft;
  };

  for (const { want, way, others, refusals } of choices) {
    const main = draftOf(way);
    const { origin, ability, anyOf } = want.gaps[0].dependency;
    const isDeclared =
      way.source !== 'inferred' && way.action !== 'sign-in' && origin === 'declared' && !ability;
    for (const gap of want.gaps) main.gaps.add(gap);
    main.after.push(...way.after);
    for (const part of chainOf(way).map(draftOf)) {
      for (const gap of want.gaps) part.serves.add(gap);
      part.inInstallAll ||= isDeclared;
    }
    if (refusals.includes(RULES.brew.notAsRoot ?? '')) main.notes = [msg('install.brewNotUsed')];
    for (const other of others) {
      if (idOf(other) === idOf(way)) continue;
      const isChoice = anyOf && other.tool !== way.tool && !main.choices.has(other.tool);
      if (isChoice) main.choices.set(other.tool, idOf(other));
      if (main.alternatives.size < MAX_ALTERNATIVES) main.alternatives.add(idOf(other));
      else if (!isChoice) continue;
      chainOf(other).forEach(draftOf);
      for (const gap of want.gaps) draftOf(other).standsIn.add(gap);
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

export function refOf({ row }: Gap): SkillRef {
  return { name: row.name, path: row.path };
}

function emptyDraft(way: Way): Draft {
  const [gaps, serves, standsIn] = [new Set<Gap>(), new Set<Gap>(), new Set<Gap>()];
  return {
    way,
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

function stepOf({ host }: Machine, draft: Draft): Step {
  const { before, after, cost: _cost, ...way } = draft.way;
  const gaps = [...(draft.gaps.size > 0 || draft.serves.size > 0 ? draft.gaps : draft.standsIn)];
  const closed = new Set(gaps.map(({ dependency }) => dependency));
  const unblocked = gaps.filter(
    ({ row }) =>
      row.status !== 'ready' &&
      row.dependencies.every((each) => !each.required || each.state === 'ok' || closed.has(each)),
  );
  const runtime = way.action === 'upgrade' ? RUNTIMES.get(way.tool) : undefined;
  const bounds = new Set(gaps.flatMap(({ dependency }) => dependency.wanted ?? []));
  return {
    id: idOf(draft.way),
    ...way,
    needs: [...new Set(gaps.map(({ dependency }) => needKey(dependency)))],
    skills: refsOf(gaps.length > 0 ? gaps : [...draft.serves]),
    unblocks: refsOf(unblocked),
    found: gaps.find(({ dependency }) => dependency.state === 'wrong-version')?.dependency.version,
    wanted: [...bounds].join(', ') || undefined,
    command: describeTask(way.task, host),
    needsConfirmation: way.source !== 'catalog',
    inInstallAll: draft.inInstallAll,
    prerequisites: [...new Set(before.map(idOf))],
    followUps: [...new Set([...after, ...draft.after].map(idOf))],
    alternatives: [...draft.alternatives],
    choices: [...draft.choices.values()],
    warnings: runtime ? [msg('install.changesRuntime', { runtime })] : [],
    notes: [...way.notes, ...draft.notes],
  };
}

function refsOf(gaps: Gap[]): SkillRef[] {
  return [...new Map(gaps.map((gap) => [gap.row.path, refOf(gap)])).values()];
}

function idOf(way: Way): string {
  return createHash('sha256').update(keyOf(way)).digest('hex').slice(0, 12);
}
