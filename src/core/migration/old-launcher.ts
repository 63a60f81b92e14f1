import { textOf } from '../files/disk.ts';
import type { ScanContext } from '../host/session.ts';
import { cliLauncherFiles, LAUNCHER, LAUNCHER_MARK } from '../context/cli-launcher.ts';
import type { Effect } from '../install/journal/effect.ts';
import type { Change } from '../install/journal/journal.ts';
import { contentStamp, entryAt } from '../install/journal/stamps.ts';

/** Earlier releases knew the app's launcher by its comment alone. */
export function oldLauncher(context: ScanContext): Change[] {
  const effects = cliLauncherFiles(context)
    .filter(({ file }) => entryAt(file)?.isFile() && textOf(file)?.includes(LAUNCHER_MARK))
    .map(({ file }): Effect => ({ kind: 'file', path: file, stamp: contentStamp(file) }));
  return effects.length > 0 ? [{ ...LAUNCHER, effects }] : [];
}
