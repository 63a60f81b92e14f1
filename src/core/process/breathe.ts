import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

/** For a long loop to await on each turn: now and then it lets finished probes and the app's requests be heard. */
export function createBreather(): () => Promise<void> | undefined {
  let since = Date.now();
  return () =>
    Math.abs(Date.now() - since) < SLICE_MS
      ? undefined
      : setImmediate().then(() => void (since = Date.now()));
}
