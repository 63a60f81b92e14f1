import type { Progress } from '../../core/host/session.ts';
import { said } from './output.ts';

// A scan that ends sooner shows nothing.
const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Shows a slow scan's progress on one line of stderr, and takes it away at the end. Only for a terminal. */
export function progressLine(): ((progress: Progress | undefined) => void) | undefined {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return undefined;
  let dueAt: number | undefined;
  let shown: Progress['stage'] | undefined;
  return (progress) => {
    if (!progress) {
      if (shown) process.stderr.write(CLEAR_LINE);
      [dueAt, shown] = [undefined, undefined];
      return;
    }
    const now = performance.now();
    dueAt ??= now + QUIET_MS;
    if (now < dueAt && (!shown || shown === progress.stage)) return;
    [dueAt, shown] = [now + REDRAW_MS, progress.stage];
    process.stderr.write(CLEAR_LINE + said('health.progress', progress));
  };
}
