import { constants } from 'node:os';
import type { Exit, Job } from './job.ts';
import { signalAll } from './kill-tree.ts';

/** Those by which a user or a terminal ends a program. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While the job runs, a signal to this process cancels it, and gives the exit its code. */
export async function cancelOnSignals(
  job: Pick<Job, 'cancel' | 'exit'>,
  sharesTerminal: boolean,
): Promise<Exit> {
  let received: NodeJS.Signals | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    received ??= signal;
    job.cancel(signal === 'SIGINT' && sharesTerminal);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    const exit = await job.exit;
    return received ? { code: 128 + constants.signals[received], stopped: 'cancelled' } : exit;
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

const dependants = new Set<number>();

/** For a group outside the terminal's, which Ctrl-C would leave behind. Returns what to call once it has ended. */
export function endWithThisProcess(pid: number): () => void {
  if (dependants.add(pid).size === 1) {
    process.on('exit', killDependants);
    // First, so that other listeners, which also end the process only when alone, find this one gone.
    for (const signal of SIGNALS) process.prependListener(signal, endBySignal);
  }
  return () => {
    dependants.delete(pid);
    if (dependants.size > 0) return;
    process.off('exit', killDependants);
    for (const signal of SIGNALS) process.off(signal, endBySignal);
  };
}

function killDependants(): void {
  signalAll([...dependants], 'SIGKILL');
}

function endBySignal(signal: NodeJS.Signals): void {
  killDependants();
  process.off(signal, endBySignal);
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
