import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Job, Launch } from './job.ts';
import { killTree } from './kill-tree.ts';
import { openTap, type Listener } from './output-tap.ts';
import { cancelOnSignals, endWithThisProcess } from './signals.ts';
import { startProgram } from './start.ts';
import { newMark, supervise } from './supervise.ts';

export interface JobOptions {
  /**
   * `attached`: on the caller's stdin and terminal, where sudo can ask. A signal to the caller ends its whole tree.
   * `unattended`: no input and no terminal, so that a prompt fails at once.
   * `disposable`: unattended, and killed without grace, along with what it leaves holding its output.
   */
  mode: 'attached' | 'unattended' | 'disposable';
  /** A stream that has a listener goes to it alone, else to the caller's own. */
  onStdout?: Listener;
  /** Attached, one listener for both gets them in the order they were written. */
  onStderr?: Listener;
}

/** Runs a program without a pty. Its exit comes after all of its output, and rejects when it cannot be started. */
export function startJob(
  launch: Launch,
  { mode, onStdout, onStderr }: JobOptions,
): Pick<Job, 'cancel' | 'exit'> {
  const [attached, disposable] = [mode === 'attached', mode === 'disposable'];
  const stdout = onStdout && openTap(onStdout, attached);
  const stderr = onStderr === onStdout ? stdout : onStderr && openTap(onStderr, attached);
  // A daemon that a login shell or a tool starts when it is asked a question is not ours to end.
  const mark = disposable ? undefined : newMark();
  const { child, exited } = startProgram(mark ? { ...launch, env: { ...launch.env, [mark]: '1' } } : launch, {
    attached,
    stdout: stdout?.stdio ?? 'inherit',
    stderr: stderr?.stdio ?? 'inherit',
  });
  stdout?.attach(child.stdout);
  stderr?.attach(child.stderr);

  const { pid } = child;
  const drain = async (): Promise<void> => {
    const ends = await Promise.all([...new Set([stdout, stderr])].map(async (tap) => tap?.close()));
    // Windows finds a tree only through its living root.
    if (disposable && pid && ends.includes('held') && process.platform !== 'win32') killTree(pid);
  };
  if (pid === undefined)
    return { cancel: () => undefined, exit: exited.then((code) => ({ code })).finally(drain) };

  // Ctrl-C reaches both at once, and this process must hear of it before the job counts as over.
  const heard = attached ? exited.then((code) => nextTurn().then(() => nextTurn(code))) : exited;
  const job = supervise({ pid, mark, disposable, exited: heard }, launch.timeoutSeconds);
  const exit = (attached ? cancelOnSignals(job, process.stdin.isTTY === true) : job.exit).finally(drain);
  return { cancel: job.cancel, exit: disposable ? exit.finally(endWithThisProcess(pid)) : exit };
}
