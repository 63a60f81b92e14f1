import { setMuted } from '../../../core/health/mute.ts';
import type { Places } from '../../../core/store/places.ts';
import { readState, updateState, type StateFile } from '../../../core/store/state.ts';
import type { Monitor } from './monitor.ts';

const APP: StateFile<{ welcomed: boolean }> = {
  name: 'app',
  version: 1,
  empty: { welcomed: false },
  schema: (z) => z.object({ welcomed: z.boolean() }),
};

// Held here too, so that a state folder that cannot be written does not trap the user on the welcome page.
let welcomed = false;

export async function isFirstRun(places: Places): Promise<boolean> {
  welcomed ||= (await readState(places, APP).catch(() => ({ welcomed: true }))).welcomed;
  return !welcomed;
}

export async function finishWelcome(monitor: Monitor, mute: string[]): Promise<void> {
  const { report, session } = await monitor.latest();
  const ids = new Set(mute);
  const names = report.skills.filter(({ path }) => ids.has(path)).map(({ name }) => name);
  if (names.length > 0) await setMuted(session.places, names, true);
  welcomed = true;
  await updateState(session.places, APP, () => ({ welcomed })).finally(() => monitor.refreshQuietly());
}
