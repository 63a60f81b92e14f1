import type { Exit, Launch } from '../../core/process/job.ts';
import { isForeground } from '../../core/process/kill-tree.ts';
import { cancelOnSignals } from '../../core/process/signals.ts';

const CTRL_C = '\x03';

/** Input and both outputs are a terminal, and this is its foreground job, which may change its mode. */
export function ownsTerminal(): boolean {
  if (!process.stdin.isTTY || !process.stdout.isTTY || !process.stderr.isTTY) return false;
  return process.platform !== 'win32' && isForeground();
}

/** Relays a terminal of the program's own: it keeps its colours and prompts, and what it prints can be read along. */
export async function runInTerminal(launch: Launch, hear: (text: string) => void): Promise<Exit> {
  const { startPtyJob } = await import('../../core/process/pty-job.ts');
  const { stdin, stdout } = process;
  const size = (): { columns: number; rows: number } => ({
    columns: stdout.columns || 80,
    rows: stdout.rows || 24,
  });
  const show = (text: string): void => {
    hear(text);
    // This terminal adds the carriage return again.
    stdout.write(text.replaceAll('\r\n', '\n'));
  };
  const job = startPtyJob(launch, show, size());

  const onKeys = (keys: string): void => {
    job.write(keys);
    if (keys.includes(CTRL_C)) job.cancel(true);
  };
  const onResize = (): void => job.resize(size().columns, size().rows);
  stdin.setRawMode(true).setEncoding('utf8').on('data', onKeys).resume();
  stdout.on('resize', onResize);
  try {
    return await cancelOnSignals(job, false);
  } finally {
    stdout.off('resize', onResize);
    // A terminal that has hung up cannot be set back.
    stdin
      .off('data', onKeys)
      .once('error', () => undefined)
      .setRawMode(false)
      .pause();
  }
}
