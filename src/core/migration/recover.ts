import { existsSync, rmSync } from 'node:fs';
import { loadCatalog } from '../catalog/load-catalog.ts';
import { loadHost } from '../host/load-host.ts';
import type { ScanContext, Session } from '../host/session.ts';
import { pastJobs } from '../install/history.ts';
import { JOURNAL, updateJournal, withChange } from '../install/journal/journal.ts';
import { reconcile } from '../install/journal/reconcile.ts';
import { readConfig } from '../store/config.ts';
import { stateFile } from '../store/state.ts';
import { changesOf, readOldRecords } from './old-changes.ts';
import { oldConnections, removeOldCopies } from './old-connections.ts';
import { changesOfJobs } from './old-jobs.ts';
import { oldLauncher } from './old-launcher.ts';
import { sealOldFiles } from './old-own-files.ts';
import { oldRecordFiles } from './old-files.ts';

/** Makes the journal agree with the machine: brings over what earlier releases recorded, and ends what a kill cut short. */
export async function recover(session: Session): Promise<ScanContext> {
  const { config } = await readConfig(session.places, session.caches);
  const context = { session, config, host: await loadHost(session, config), catalog: loadCatalog(config) };
  // The command's own scan need not ask the login shell again.
  session.caches.save();
  await migrate(context);
  await reconcile(context);
  return context;
}

// The old files go last, so that a migration that was cut short is simply made again.
async function migrate(context: ScanContext): Promise<void> {
  const { places } = context.session;
  const files = oldRecordFiles(places).filter((file) => existsSync(file));
  if (files.length === 0 && existsSync(stateFile(places, JOURNAL))) return removeOldCopies(context);

  const [records, jobs] = await Promise.all([readOldRecords(places), pastJobs(places)]);
  const recorded = await changesOf(context, records, jobs);
  const isFirst = !existsSync(stateFile(places, JOURNAL));
  if (isFirst) await sealOldFiles(context);
  const unrecorded = isFirst ? await changesOfJobs(context, jobs, recorded) : [];
  const changes = [
    ...unrecorded,
    ...recorded,
    ...(isFirst ? [...oldConnections(context), ...oldLauncher(context)] : []),
  ];
  if (changes.length > 0) {
    await updateJournal(places, (journal) => ({
      changes: changes.reduce(withChange, journal.changes),
      made: [...new Set([...journal.made, ...records.made])],
    }));
  }
  for (const file of files) rmSync(file, { force: true });
  await removeOldCopies(context);
}
