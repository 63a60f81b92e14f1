import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf, statOf } from '../../files/disk.ts';
import { lockFile } from '../../files/lock-file.ts';
import type { ScanContext } from '../../host/session.ts';
import { runningFolder } from '../../store/places.ts';
import { readJournal } from './journal.ts';
import { resumeRecording, timeOfDeath } from './recording.ts';
import { endWatch } from './watch-manager.ts';

// A marker that the journal does not know of is this old only if its process died before the first entry.
const UNKNOWN_MARKER_MS = 60_000;

/** Ends the changes whose process was killed: what a manager installed is listed, and the rest is taken back. */
export async function reconcile(context: ScanContext): Promise<void> {
  const { places } = context.session;
  const folder = runningFolder(places);
  const { open } = await readJournal(places);
  for (const run of entriesOf(folder)) {
    const isOld = Date.now() - (statOf(join(folder, run))?.mtimeMs ?? 0) > UNKNOWN_MARKER_MS;
    if (isOld && !open.some((each) => each.run === run)) rmSync(join(folder, run), { force: true });
  }
  if (open.every((each) => timeOfDeath(places, each) === undefined)) return;

  // The app and a command may start at once.
  const unlock = await lockFile(folder, () => undefined);
  try {
    for (const each of (await readJournal(places)).open) {
      const diedAt = timeOfDeath(places, each);
      if (diedAt === undefined) continue;
      const recording = resumeRecording(context, each);
      await endWatch(recording, { succeeded: false, diedAt });
      await recording.abort();
    }
  } finally {
    await unlock();
  }
}
