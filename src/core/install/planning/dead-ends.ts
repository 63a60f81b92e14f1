import { fileIdentity, unnoted } from '../../files/witness.ts';
import type { Dependency } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { chainOf, COST, isFix, type Candidate } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { deadEndSignal, historyFile, isDeadEnd, pastJobs } from '../history.ts';
import type { PastJob } from '../install-job.ts';

// By the next day there may be a new release.
const REMEMBERED_MS = 24 * 3600 * 1000;

/** Learns from the last day's jobs: that sudo refuses this user, and that a manager's newest release is the wrong one. */
export async function avoidingDeadEnds(
  machine: Machine,
  dependency: Dependency,
  candidates: Candidate[],
): Promise<Candidate[]> {
  const { state, name, version = '', wanted = '' } = dependency;
  const ends = await machine.once('dead ends', async () =>
    (await deadEnds(machine)).filter(({ endedAt = '' }) => Date.now() - Date.parse(endedAt) < REMEMBERED_MS),
  );
  if (ends.length === 0) return candidates;
  const isRefused = ends.some(({ cause }) => cause === 'no-sudo');
  return candidates.map((fix) => {
    if (!isFix(fix)) return fix;
    const end =
      state === 'wrong-version' &&
      ends.find(
        ({ newest }) =>
          newest?.need === needKey(dependency) && newest.version === version && newest.via === fix.via,
      );
    if (end) return { refused: msg('install.deadEnd', { name, command: end.command, version, wanted }) };
    return isRefused && chainOf(fix).some(({ needsRoot }) => needsRoot)
      ? { ...fix, cost: fix.cost + COST.noSudo }
      : fix;
  });
}

async function deadEnds({ session: { caches, places } }: Machine): Promise<PastJob[]> {
  const cache = caches.open<PastJob[]>('install-dead-ends');
  const [file, stamp] = [historyFile(places), fileIdentity(deadEndSignal(places))];
  let ends = cache.get(file, stamp);
  if (!ends) {
    // A damaged history is reported where it is asked for, and must not stop a scan.
    ends = (await unnoted(file, () => pastJobs(places)).catch(() => [])).filter(isDeadEnd);
    cache.set(file, stamp, ends);
  }
  return ends;
}
