import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { belongsToSkill } from '../../health/inspection.ts';
import { fileIdentity } from '../../files/file-identity.ts';
import type { Machine } from './machine.ts';

/** `none`: apt has no such package. `unknown`: it could not say. */
type AptOffer = { version: string } | 'none' | 'unknown';

// Mirrors drop superseded files, so older lists often name a file that is gone.
const STALE_MS = 7 * 24 * 3600 * 1000;
// Without its binary cache, which containers switch off, apt reads every list first.
const TIMEOUT_SECONDS = 30;

export function aptLists(machine: Machine): 'current' | 'stale' | 'absent' {
  return machine.once('apt lists', () => {
    const folder = listsFolder(machine);
    try {
      if (!readdirSync(folder).some((name) => name.includes('_Packages'))) return 'absent';
      return Date.now() - statSync(folder).mtimeMs > STALE_MS ? 'stale' : 'current';
    } catch {
      return 'absent';
    }
  });
}

/** The version that apt would install. Names that are asked together share one process. */
export async function aptOffer(machine: Machine, name: string): Promise<AptOffer> {
  const program = join(dirname(machine.find('apt-get') ?? ''), 'apt-cache');
  if (aptLists(machine) === 'absent' || !existsSync(program) || belongsToSkill(machine, program))
    return 'unknown';

  const cache = machine.session.caches.open<AptOffer>('apt-offers');
  // The answer changes only with the lists or with what is installed, so it needs no time limit.
  const stamp = machine.once('apt stamp', () =>
    [program, listsFolder(machine), join(machine.host.root, 'var/lib/dpkg/status')].map(fileIdentity).join(),
  );
  const cached = cache.get(name, stamp);
  if (cached && (cached !== 'unknown' || cache.get(name, stamp, machine.config.cacheTtl))) return cached;

  const waiting = machine.once(
    'apt batch',
    (): { names: Set<string>; policy?: Promise<string | undefined> } => ({
      names: new Set(),
    }),
  );
  waiting.names.add(name);
  waiting.policy ??= new Promise((resolve) => setImmediate(resolve)).then(() => {
    const names = [...waiting.names];
    waiting.names.clear();
    waiting.policy = undefined;
    return askPolicy(machine, program, names);
  });
  const offer = offerIn(await waiting.policy, name);
  cache.set(name, stamp, offer);
  return offer;
}

function listsFolder({ host }: Machine): string {
  return join(host.root, 'var/lib/apt/lists');
}

async function askPolicy(machine: Machine, program: string, names: string[]): Promise<string | undefined> {
  const { probe } = await import('../../process/probe.ts');
  const { code, stdout } = await probe({
    argv: [program, 'policy', ...names],
    env: { ...machine.env, LC_ALL: 'C' },
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  return code === 0 ? stdout : undefined;
}

function offerIn(policy: string | undefined, name: string): AptOffer {
  if (policy === undefined) return 'unknown';
  const section = policy.split(/^(?=\S)/m).find((part) => part.startsWith(`${name}:\n`));
  if (!section) return 'none';
  // The upstream version lies between the epoch and Debian's own suffixes. A virtual package has none.
  const version = /Candidate: (?:\d+:)?(\d[\d.]*)/.exec(section)?.[1];
  // Debian numbers the Java that it defaults to as 1.17.
  return version
    ? { version: name.startsWith('default-j') ? version.replace(/^1\./, '') : version }
    : 'unknown';
}
