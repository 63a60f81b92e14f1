import { RULES, type Manager } from '../catalog/managers/list.ts';
import type { ManagerRules } from '../catalog/managers/rules.ts';
import type { Host } from '../host/host.ts';
import { english } from '../messages/speaker.ts';
import { describeTask } from './describe-task.ts';
import type { Argv, Step, Task } from './plan.ts';

/** The steps of `later` that run in one call with `first`: a manager's packages, and all that it does as root. */
export function callOf(first: Step, later: Step[], isDone: (id: string) => boolean): Step[] {
  const call = new Map([[first.id, first]]);
  const key = callKey(first);
  for (const step of key === undefined ? [] : later) {
    if (callKey(step) === key && step.prerequisites.every((id) => call.has(id) || isDone(id)))
      call.set(step.id, step);
  }
  return [...call.values()];
}

/** Steps in running order, as the calls that they will run in. */
export function callsOf(steps: Step[]): Step[][] {
  const calls: Step[][] = [];
  for (let rest = steps; rest[0]; rest = rest.filter((step) => !calls.at(-1)?.includes(step))) {
    const waiting = new Set(rest.map(({ id }) => id));
    calls.push(callOf(rest[0], rest.slice(1), (id) => !waiting.has(id)));
  }
  return calls;
}

/** What a call runs. Several commands share one shell, since sudo remembers a password only within a terminal. */
export function taskOfCall(
  call: Pick<Step, 'task' | 'package' | 'doubt' | 'optional'>[],
  host: Pick<Host, 'os' | 'home'>,
): Task {
  const parts = new Map<unknown, { task: Task; optional?: boolean; names: string[] }>();
  // What may fail comes last, where it stops nothing else.
  for (const step of call.toSorted((a, b) => Number(Boolean(a.doubt)) - Number(Boolean(b.doubt)))) {
    const { task, optional, package: { at = 0 } = {} } = step;
    const key = shapeOf(step) ?? step;
    const part = parts.get(key);
    const own = task.kind === 'command' ? task.argv.slice(at, at + namesIn(step)) : [];
    if (part && task.kind === 'command') {
      part.names = [...new Set([...part.names, ...own])];
      part.task = { ...task, argv: task.argv.toSpliced(at, own.length, ...part.names) as Argv };
    } else parts.set(key, { task, optional, names: own });
  }
  const [only, second] = parts.values();
  if (only && !second) return only.task;
  const text = [...parts.values()].map(
    ({ task, optional }) => english(describeTask(task, host)) + (optional ? '; ' : ' && '),
  );
  return { kind: 'shell', text: text.join('').replace(/(;| &&) $/, '') };
}

function callKey(step: Step): string | undefined {
  const isSystems = step.task.kind === 'command' && rulesOf(step)?.distros;
  return isSystems ? step.via : shapeOf(step);
}

/** Equal for commands that differ only in their package. */
function shapeOf(step: Pick<Step, 'task' | 'package' | 'doubt'>): string | undefined {
  const { task, doubt, package: { at } = {} } = step;
  if (task.kind !== 'command' || at === undefined || doubt) return undefined;
  return JSON.stringify({ ...task, argv: task.argv.toSpliced(at, namesIn(step), '') });
}

function namesIn(step: Pick<Step, 'package'>): number {
  return 1 + (step.package?.with?.length ?? 0);
}

export function rulesOf({ via }: Pick<Step, 'via'>): ManagerRules | undefined {
  return Object.hasOwn(RULES, via) ? RULES[via as Manager] : undefined;
}
