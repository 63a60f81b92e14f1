import type { Scan } from '../../health/scanned.ts';
import { sentences } from '../../messages/message.ts';
import type { InstallJob } from '../install-job.ts';
import { causeText, stopsEveryPackage } from './causes.ts';
import type { CallResult } from './run-call.ts';
import type { Queued } from './schedule.ts';
import { verifyStep, stillFound } from './verify.ts';

export type Ending = Pick<InstallJob, 'state' | 'message' | 'newest' | 'cause'>;

interface FinishedCall {
  result: CallResult;
  /** The scan after the call. There is none when it was cancelled or could not start. */
  checked: Promise<Scan | undefined>;
  isShared: boolean;
  /** Aborted when any job of the call was cancelled. */
  signal: AbortSignal;
}

/** Says how a call ends for one job. Undefined: it is up to its follow-ups. */
export async function conclude(
  entry: Queued & { scan: Scan; stopper: AbortController },
  { result, checked, isShared, signal }: FinishedCall,
): Promise<Ending | 'again' | undefined> {
  const { step } = entry.job;
  const { outcome, cause, error, caveat } = result;
  const scan = await checked;
  if (scan && step.task.kind === 'undo' && outcome.code === 0) {
    const rest = outcome.isKept ? undefined : stillFound(step.task, scan);
    return { state: 'succeeded', message: sentences(outcome.remark, rest, caveat) };
  }
  const verified = scan && verifyStep(step, outcome.code, scan);
  if (verified && verified.state !== 'failed') {
    entry.hasLanded = verified.state === 'landed';
    if (entry.hasLanded && step.needs.length > 0) return undefined;
    return { state: 'succeeded', message: sentences(verified.message, outcome.remark, caveat) };
  }
  entry.stopper.signal.throwIfAborted();
  // One wrong name fails a whole call, and one job's cancelling ends it.
  if (isShared && (signal.aborted || (outcome.code !== 0 && !stopsEveryPackage(cause)))) {
    entry.runsAlone = !signal.aborted;
    return 'again';
  }
  const message = cause ? sentences(error, causeText(cause)) : sentences(error ?? verified?.message, caveat);
  return { state: 'failed', message, cause, newest: verified?.newest };
}
