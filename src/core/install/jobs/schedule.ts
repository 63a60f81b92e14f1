import { msg, type Text } from '../../messages/message.ts';
import { callOf, rulesOf } from '../calls.ts';
import { hasEnded, type InstallJob } from '../install-job.ts';
import type { Step } from '../plan.ts';

/** A job among the others in the queue. */
export interface Queued {
  job: InstallJob;
  prerequisites: Queued[];
  followUps: Queued[];
  /** The jobs whose follow-up it is. */
  leaders: Queued[];
  /** It is running, being checked or being recorded. */
  isBusy?: boolean;
  /** Its files are in place, so its follow-ups are due. */
  hasLanded?: boolean;
  /** A call that it shared has failed, perhaps for another's package. */
  runsAlone?: boolean;
}

export type Move = 'run' | 'recheck' | 'wait' | { state: 'failed' | 'cancelled'; message: Text };

/** Ties jobs that were added together to each other. */
export function linkUp(added: Queued[]): void {
  const byStep = new Map(added.map((entry) => [entry.job.step.id, entry]));
  const among = (ids: string[]): Queued[] => ids.flatMap((id) => byStep.get(id) ?? []);
  for (const entry of added) {
    entry.prerequisites.push(...among(entry.job.step.prerequisites));
    entry.followUps.push(...among(entry.job.step.followUps));
    for (const followUp of entry.followUps) followUp.leaders.push(entry);
  }
}

/** What a job that is not busy should do now. `open` are all the jobs that have not ended. */
export function nextMove(entry: Queued, open: Queued[], parallel: number): Move {
  const { job, prerequisites, leaders } = entry;
  const busy = open.filter((other) => other.isBusy && !other.job.runWith && !hasEnded(other.job));
  if (entry.hasLanded) return haveEnded(entry.followUps) && busy.length < parallel ? 'recheck' : 'wait';

  // A toolchain that has landed is used from where it is, whatever becomes of its PATH fix.
  const awaited = prerequisites.filter(({ hasLanded }) => !hasLanded);
  const stopped = awaited.find(
    ({ job: first }) => first.state === 'cancelled' || (first.state === 'failed' && !first.step.optional),
  );
  if (stopped) {
    const state = stopped.job.state === 'failed' ? 'failed' : 'cancelled';
    return {
      state,
      message: msg(state === 'failed' ? 'install.afterFailure' : 'install.afterCancel', {
        tool: stopped.job.tool,
      }),
    };
  }
  if (!awaited.every((first) => hasEnded(first.job))) return 'wait';
  // It notes the system's Python packages for pip to keep to, so they must all be there.
  if (
    job.step.task.kind === 'site' &&
    open.some((other) => rulesOf(other.job.step)?.distros && !other.hasLanded && !hasEnded(other.job))
  )
    return 'wait';
  if (job.step.needs.length === 0 && leaders.length > 0 && !leaders.some(({ hasLanded }) => hasLanded))
    return leaders.every((leader) => hasEnded(leader.job))
      ? { state: 'cancelled', message: msg('install.notNeeded') }
      : 'wait';
  return busy.length < parallel && !busy.some((other) => collide(job.step, other.job.step)) ? 'run' : 'wait';
}

/** A job that is to run, with those that join its call. */
export function sharersOf<Each extends Queued>(entry: Each, open: Each[]): Each[] {
  const others = open.filter(
    (other) =>
      other !== entry &&
      other.job.state === 'queued' &&
      !other.isBusy &&
      !other.runsAlone &&
      other.leaders.length === 0,
  );
  const awaited = new Set(
    others
      .flatMap(({ prerequisites }) => prerequisites)
      .filter(
        ({ job, hasLanded }) =>
          !hasLanded && job.state !== 'succeeded' && !(job.state === 'failed' && job.step.optional),
      )
      .map(({ job }) => job.step.id),
  );
  const call = callOf(
    entry.job.step,
    entry.runsAlone ? [] : others.map(({ job }) => job.step),
    (id) => !awaited.has(id),
  );
  return others.filter(({ job }) => call.includes(job.step));
}

function haveEnded(entries: Queued[]): boolean {
  return entries.every(({ job, followUps }) => hasEnded(job) && haveEnded(followUps));
}

// A skill's shell text may call any manager, and pip and uv may share an environment.
function collide(a: Step, b: Step): boolean {
  const laneOf = ({ via }: Step): string => (via === 'uv' ? 'pip' : via);
  return laneOf(a) === laneOf(b) || a.via === 'shell' || b.via === 'shell';
}
