import { fileIdentity } from '../../files/file-identity.ts';
import type { Dependency } from '../../health/report.ts';
import { msg } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { historyFile, pastJobs } from '../history.ts';
import type { PastJob } from '../install-job.ts';
import type { Machine } from '../ways/machine.ts';
import { isWay, type Attempt } from '../ways/way.ts';

// By the next day there may be a new release.
const REMEMBERED_MS = 24 * 3600 * 1000;

/** Refuses a manager that has just given its newest release, when that was still the wrong version. */
export async function withoutDeadEnds(
  machine: Machine,
  dependency: Dependency,
  attempts: Attempt[],
): Promise<Attempt[]> {
  const { state, name, version, wanted } = dependency;
  if (state !== 'wrong-version') return attempts;
  const ends = (await machine.once('dead ends', () => deadEnds(machine))).filter(
    ({ newest, endedAt = '' }) =>
      newest?.need === needKey(dependency) &&
      newest.version === version &&
      Date.now() - Date.parse(endedAt) < REMEMBERED_MS,
  );
  return attempts.map((attempt) => {
    const end = isWay(attempt) && ends.find(({ newest }) => newest?.via === attempt.via);
    if (!end) return attempt;
    return {
      refused: msg('install.deadEnd', {
        name,
        command: end.command,
        version: `${version}`,
        wanted: `${wanted}`,
      }),
    };
  });
}

async function deadEnds({ session }: Machine): Promise<PastJob[]> {
  const cache = session.caches.open<PastJob[]>('install-dead-ends');
  const file = historyFile(session.places);
  const stamp = fileIdentity(file);
  if (stamp === 'absent') return [];
  let ends = cache.get(file, stamp);
  if (!ends) {
    // A damaged history is reported where it is asked for, and must not stop a scan.
    ends = (await pastJobs(session.places).catch(() => [])).filter((job) => job.newest);
    cache.set(file, stamp, ends);
  }
  return ends;
}
