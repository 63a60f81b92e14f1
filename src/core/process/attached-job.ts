import { constants } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { messageOf, SkillbarError } from '../messages/errors.ts';
import type { Exit, Job, Launch } from './job.ts';
import { openTap, type Listener } from './output-tap.ts';
import { newMark, supervise } from './supervise.ts';

/** A stream that has a listener goes to it alone. One listener for both gets them in the order they were written. */
export interface Listeners {
  onStdout?: Listener;
  onStderr?: Listener;
}

/** Runs a program on the caller's own stdin, stdout and stderr. A signal to the caller ends its whole tree. */
export function startAttachedJob(
  launch: Launch,
  { onStdout, onStderr }: Listeners = {},
): Pick<Job, 'cancel' | 'exit'> {
  const [file, ...args] = launch.argv;
  const mark = newMark();
  const stdout = onStdout && openTap(onStdout);
  const stderr = onStderr === onStdout ? stdout : onStderr && openTap(onStderr);
  const taps = [...new Set([stdout, stderr])].filter((tap) => tap !== undefined);
  // It stays in the caller's process group, where it can use the terminal: sudo asks for a password there.
  const child = spawn(file, args, {
    cwd: launch.cwd,
    env: { ...launch.env, [mark]: '1' },
    stdio: ['inherit', stdout?.stdio ?? 'inherit', stderr?.stdio ?? 'inherit'],
  });
  stdout?.attach(child.stdout);
  stderr?.attach(child.stderr);
  const drain = (): Promise<unknown> => Promise.all(taps.map((tap) => tap.close()));

  if (child.pid === undefined) {
    const failed = new Promise<Error>((resolve) => child.once('error', resolve)).then(async (error) => {
      await drain();
      throw new SkillbarError(
        'ERR_START_FAILED',
        `Could not start ${file}: ${messageOf(error)}`,
        `Check that it can be run, and that ${launch.cwd} exists.`,
        126,
      );
    });
    return { cancel: () => undefined, exit: failed };
  }

  const exited = new Promise<number>((resolve) => {
    child.once('error', () => resolve(126));
    child.once('exit', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)));
    // Ctrl-C reaches both at once, and this process must hear of it before the job counts as over.
  }).then((code) => nextTurn().then(() => nextTurn(code)));
  const job = supervise({ pid: child.pid, mark, exited }, launch.timeoutSeconds);
  return { cancel: job.cancel, exit: cancelOnSignals(job, process.stdin.isTTY === true).finally(drain) };
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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
