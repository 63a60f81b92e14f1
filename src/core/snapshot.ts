import { isDeepStrictEqual } from 'node:util';
import { loadCatalog } from './catalog/load-catalog.ts';
import { isUnchanged } from './files/witness.ts';
import { snapshotOf, type Snapshot } from './health/scanned.ts';
import { readSnapshot } from './health/stored-snapshot.ts';
import { hostOrAsker, loadHost } from './host/load-host.ts';
import type { Session } from './host/session.ts';
import { withUses } from './observe/uses.ts';
import { readConfig } from './store/config.ts';

/** For whoever only reads: the stored snapshot while it holds, and else a new scan. */
export async function currentSnapshot(session: Session): Promise<Snapshot> {
  return (await storedSnapshot(session)) ?? (await import('./scan.ts')).scan(session);
}

/** It starts no program, so there is none while the login shell is due to be asked. */
export async function storedSnapshot(session: Session): Promise<Snapshot | undefined> {
  const { config } = await readConfig(session.places, session.caches);
  const host = hostOrAsker(session, config);
  if (typeof host === 'function') return undefined;
  const context = { session, config, host, catalog: loadCatalog(config) };
  const stored = await readSnapshot(context);
  return stored && snapshotOf(context, withUses(stored.results, context), stored.reads);
}

/** A snapshot that was kept in memory, brought up to the time of this check, if it still holds. */
export async function renewed<Kept extends Snapshot>(kept: Kept): Promise<Kept | undefined> {
  const { session, config, host, reads, report } = kept;
  const checkedAt = new Date().toISOString();
  const holds = (await isUnchanged(reads)) && isDeepStrictEqual(await loadHost(session, config), host);
  session.caches.save();
  if (!holds) return undefined;
  // A use changes no verdict.
  const results = withUses({ ...kept.results, checkedAt }, kept);
  return isDeepStrictEqual(results.uses, kept.results.uses)
    ? { ...kept, report: { ...report, checkedAt } }
    : snapshotOf(kept, results, reads);
}
