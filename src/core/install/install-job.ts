import type { FailureCause } from '../catalog/managers/rules.ts';
import type { Text } from '../messages/message.ts';
import type { Step } from './plan.ts';

export const JOB_STATES = ['queued', 'running', 'checking', 'succeeded', 'failed', 'cancelled'] as const;

export type JobState = (typeof JOB_STATES)[number];

/** What the history keeps of a job. */
export interface PastJob {
  id: string;
  tool: string;
  action: Step['action'];
  command: Text;
  state: JobState;
  /** What it waits for, or how it ended, in plain words. */
  message: Text;
  exitCode?: number;
  /** Why it failed, where that lies with the machine and not with the recipe. */
  cause?: FailureCause;
  /** The manager ran well, and the newest version that it has is still the wrong one. */
  newest?: { need: string; via: string; version: string };
  queuedAt: string;
  endedAt?: string;
}

/** A step in the queue, as plain data. */
export interface InstallJob extends PastJob {
  step: Step;
  /** The job whose one call installs this one's package too. */
  runWith?: string;
  /** It waits for a password. */
  asking?: boolean;
  /** The names of the step's skills that it left `ready`. */
  nowReady?: string[];
}

export function hasEnded({ state }: Pick<PastJob, 'state'>): boolean {
  return state === 'succeeded' || state === 'failed' || state === 'cancelled';
}
