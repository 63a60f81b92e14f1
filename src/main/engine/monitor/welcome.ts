import type { Places } from '../../../core/store/places.ts';
import { readState, updateState, type StateFile } from '../../../core/store/state.ts';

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

export async function finishWelcome(places: Places): Promise<void> {
  welcomed = true;
  await updateState(places, APP, () => ({ welcomed }));
}
