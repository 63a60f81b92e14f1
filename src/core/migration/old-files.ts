import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf } from '../files/disk.ts';
import { runningFolder, type Places } from '../store/places.ts';

/** Where releases before the journal recorded their changes. */
export function oldRecordFiles({ state }: Places): string[] {
  return ['changes.json', 'path-fixes.json'].map((name) => join(state, name));
}

/** Whether `recover` has work to do, as far as a glance can tell. Every command asks this, so it loads nothing. */
export function needsRecovery(places: Places): boolean {
  return (
    entriesOf(runningFolder(places)).length > 0 || oldRecordFiles(places).some((file) => existsSync(file))
  );
}
