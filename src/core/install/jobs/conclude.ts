import type { Scan } from '../../health/scanned.ts';
import { sentences } from '../../messages/message.ts';
import type { InstallJob } from '../install-job.ts';
import { causeText, stopsEveryPackage } from './causes.ts';
import { clearAfter, recordStep, type Before } from './record-step.ts';
import type { CallResult } from './run-call.ts';
import type { Queued } from './schedule.ts';
import { judge } from './verdict.ts';

export type Ending = Pick<InstallJob, 'state' | 'message' | 'newest' | 'cause'>;

interface Aftermath {
  result: CallResult;
  before: Before;
  /** The scan after the call. There is none when it was cancelled or could not start. */
  checked: Promise<Scan | undefined>;
  isShared: boolean;
  /** Aborted when any job of the call was cancelled. */
  signal: AbortSignal;
}

/** Records what a call did for one job, and says how that ends. Undefined: it is up to its follow-ups. */
export async function conclude(
  entry: Queued & { scan: Scan; stopper: AbortController },
  { result, before, checked, isShared, signal }: Aftermath,
): Promise<Ending | 'again' | undefined> {
  const { step } = entry.job;
  const { outcome, cause, error, caveat } = result;
  // Before the check, which may fail, so that there is never a change with no way back.
  if (outcome.code === 0) await recordStep(entry.scan, step, before, outcome);
  const scan = await checked;
  const verdict = scan && judge(step, outcome.code, scan);
  if (verdict && verdict.state !== 'failed') {
    if (outcome.code !== 0) await recordStep(scan, step, before, outcome);
    entry.hasLanded = verdict.state === 'landed';
    if (entry.hasLanded && step.needs.length > 0) return undefined;
    return { state: 'succeeded', message: sentences(verdict.message, outcome.remark, caveat) };
  }
  if (outcome.code !== 0 && !isShared) clearAfter(step, before);
  entry.stopper.signal.throwIfAborted();
  // One wrong name fails a whole call, and one job's cancelling ends it.
  if (isShared && (signal.aborted || (outcome.code !== 0 && !stopsEveryPackage(cause)))) {
    entry.runsAlone = !signal.aborted;
    return 'again';
  }
  const message = cause ? sentences(error, causeText(cause)) : sentences(error ?? verdict?.message, caveat);
  return { state: 'failed', message, cause, newest: verdict?.newest };
}
