import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FAILURE_CAUSES } from '../catalog/managers/rules.ts';
import { attempt } from '../files/disk.ts';
import { swapFile } from '../files/swap-file.ts';
import { SkillbarError } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { english } from '../messages/speaker.ts';
import type { Places } from '../store/places.ts';
import { readState, updateState, type StateFile } from '../store/state.ts';
import { JOB_STATES, type PastJob } from './install-job.ts';
import { ACTIONS } from './plan.ts';

export const MAX_PAST_JOBS = 100;

const HISTORY: StateFile<{ jobs: PastJob[] }> = {
  name: 'install-jobs',
  version: 1,
  empty: { jobs: [] },
  schema: (z) =>
    z.object({
      jobs: z.array(
        z.object({
          id: z.string().regex(/^\w+$/),
          tool: z.string(),
          action: z.enum(ACTIONS),
          command: z.string(),
          state: z.enum(JOB_STATES),
          message: z.string(),
          exitCode: z.number().optional(),
          cause: z.enum(FAILURE_CAUSES).optional(),
          newest: z.object({ need: z.string(), via: z.string(), version: z.string() }).optional(),
          queuedAt: z.string(),
          endedAt: z.string().optional(),
        }),
      ),
    }),
};

/** Newest first. */
export async function pastJobs(places: Places): Promise<PastJob[]> {
  return (await readState(places, HISTORY)).jobs;
}

/** The end of what a job printed, as plain text. */
export function readJobLog(places: Places, id: string): string {
  try {
    if (/^\w+$/.test(id)) return readFileSync(logFile(places, id), 'utf8');
  } catch {
    // Told below.
  }
  throw new SkillbarError(
    'ERR_JOB_NOT_FOUND',
    msg('install.noLog', { id }),
    msg('install.seeHistory', { most: MAX_PAST_JOBS }),
  );
}

/** The job and its log are free of secrets by now. */
export async function recordJob(places: Places, job: PastJob, log: string): Promise<void> {
  await updateState(places, HISTORY, ({ jobs }) => {
    // Under the history's lock, so that no other process takes this log for one that is left over.
    const kept = [english(job), ...jobs].slice(0, MAX_PAST_JOBS);
    const folder = join(places.logs, 'install');
    mkdirSync(folder, { recursive: true });
    writeFileSync(logFile(places, job.id), log, { mode: 0o600 });
    const names = new Set(kept.map(({ id }) => `${id}.log`));
    for (const name of readdirSync(folder))
      if (/^\w+\.log$/.test(name) && !names.has(name)) rmSync(join(folder, name));
    return { jobs: kept };
  });
  if (isDeadEnd(job)) attempt(() => swapFile(deadEndSignal(places), [job.id]));
}

/** It showed that sudo refuses this user, or that a manager's newest release is the wrong one. */
export function isDeadEnd({ newest, cause }: PastJob): boolean {
  return newest !== undefined || cause === 'no-sudo';
}

/** A file that changes with each dead end. A scan rests on this, so that other jobs do not end its snapshot. */
export function deadEndSignal(places: Places): string {
  return join(places.cache, 'last-dead-end');
}

export function historyFile(places: Places): string {
  return join(places.state, `${HISTORY.name}.json`);
}

function logFile(places: Places, id: string): string {
  return join(places.logs, 'install', `${id}.log`);
}
