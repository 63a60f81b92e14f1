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
  let isShown = false;
  return (progress) => {
    const now = performance.now();
    dueAt ??= now + QUIET_MS;
    // The last stage is told only once.
    if (progress && now < dueAt && !(isShown && progress.stage === 'checking')) return;
    if (progress || isShown)
      process.stderr.write(CLEAR_LINE + (progress ? said('health.progress', progress) : ''));
    [dueAt, isShown] = progress ? [now + REDRAW_MS, true] : [undefined, false];
  };
}
