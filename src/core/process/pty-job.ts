import { spawn } from '@lydell/node-pty';
import { attempt } from '../files/disk.ts';
import type { Job, Launch } from './job.ts';
import { onAllOutput } from './pty-output.ts';
import { ptyCommand, releasePty } from './pty-windows.ts';
import { newMark, supervise } from './supervise.ts';

// A pty hands over a few bytes at a time; a message for each would swamp the window.
const BATCH_MS = 5;
// node-pty drops what is unread 200 ms after the program ends, so a pause must end before that.
const PAUSE_CHECK_MS = 40;

export function startPtyJob(
  launch: Launch,
  onOutput: (text: string) => void,
  size: { columns: number; rows: number } = { columns: 80, rows: 24 },
): Job {
  const mark = newMark();
  const pty = spawn(...ptyCommand(launch), {
    name: 'xterm-256color',
    cwd: launch.cwd,
    env: { ...launch.env, [mark]: '1' },
    cols: size.columns,
    rows: size.rows,
  });

  let pending = '';
  let batch: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(batch);
    batch = undefined;
    const text = pending;
    pending = '';
    if (text) onOutput(text);
  };
  onAllOutput(pty, (text) => {
    pending += text;
    batch ??= setTimeout(flush, BATCH_MS);
  });

  let running = true;
  const exited = new Promise<number>((resolve) => {
    pty.onExit(({ exitCode, signal }) => {
      running = false;
      releasePty(pty);
      // A killed pty reports exit code 0 beside its signal.
      resolve(signal ? 128 + signal : exitCode);
    });
  });

  const whileRunning = (action: () => void): void => {
    try {
      if (running) action();
    } catch {
      // The terminal closes a moment before the exit is reported.
    }
  };
  const isAlive = (): boolean => attempt(() => process.kill(pty.pid, 0)) === true;
  let pauseCheck: NodeJS.Timeout | undefined;
  const resume = (): void => {
    clearInterval(pauseCheck);
    pauseCheck = undefined;
    whileRunning(() => pty.resume());
  };
  const pause = (): void => {
    if (!isAlive()) return;
    whileRunning(() => pty.pause());
    pauseCheck ??= setInterval(() => isAlive() || resume(), PAUSE_CHECK_MS);
  };
  const { cancel, exit } = supervise({ pid: pty.pid, mark, exited, onStop: resume }, launch.timeoutSeconds);
  return {
    write: (input) => whileRunning(() => pty.write(input)),
    resize: (columns, rows) => whileRunning(() => pty.resize(columns, rows)),
    pause,
    resume,
    cancel,
    exit: exit.finally(flush),
  };
}
