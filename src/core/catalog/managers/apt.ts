import { join } from 'node:path';
import { entriesOf, statOf } from '../../files/disk.ts';
import { SYSTEM } from './families.ts';
import type { ManagerRules, Offer, Preview, Site } from './rules.ts';

const LISTS = 'var/lib/apt/lists';
const STATUS = '/var/lib/dpkg/status';
// Mirrors drop superseded files, so older lists often name a file that is gone.
const STALE_MS = 7 * 24 * 3600 * 1000;

export const apt: ManagerRules = {
  ...SYSTEM,
  program: 'apt-get',
  aliases: ['apt-get'],
  distros: ['debian', 'ubuntu'],
  line: /^apt(-get)? install\b/,
  // With what is recommended, pandas takes 1.7 GB instead of 105 MB.
  // To make room for a package apt would remove others, which no undo could bring back.
  install: 'install -y --no-install-recommends --no-remove NAME',
  reinstall: 'install -y --no-install-recommends --no-remove --reinstall NAME',
  remove: 'dpkg --remove BARE',
  refresh: ['update'],
  failures: {
    locked: /Could not get lock|lock was locked by another process|is locked by another process/,
    'half-done': /dpkg was interrupted|--fix-broken install/,
    'stale-lists': /Failed to fetch .* 404 /,
    checksum: /Hash Sum mismatch/,
    'not-found': /Unable to locate package|has no installation candidate/,
    'in-the-way': /trying to overwrite '/,
    conflict: /have unmet dependencies|held broken packages|remove is disabled/,
  },
  preview: { args: 'install --print-uris -y --no-install-recommends --no-remove NAME', read: previewIn },
  listing: {
    argv: ['dpkg-query', '-W', '-f', '${db:Status-Abbrev} ${Package} ${Version}\\n'],
    line: /^.i +(\S+) (?:\d+:)?(\S+)/gm,
    database: [STATUS],
  },
  offers: {
    argv: ['apt-cache', 'policy'],
    dependsOn: (site) =>
      listsOf(site) === 'absent' ? undefined : [LISTS, STATUS].map((path) => join(site.host.root, path)),
    read: offerIn,
    dependents: ['rdepends', '--recurse', '--important'],
  },
  landing: (site) =>
    keepsDownloads(site) ? { installOptions: ['-o', 'APT::Keep-Downloaded-Packages=false'] } : {},
  preparations: (site) => [
    ...(wasInterrupted(site)
      ? [{ tool: 'dpkg', program: 'dpkg', args: ['--configure', '-a'], isOwn: true }]
      : []),
    ...(listsOf(site) === 'current'
      ? []
      : [{ tool: "apt's lists", args: ['update'], isOwn: true, optional: listsOf(site) === 'stale' }]),
  ],
};

// apt-get leaves each .deb in its cache, even after an uninstall: a fifth as much again as it installs.
// Docker's images delete them by themselves.
function keepsDownloads(site: Site): boolean {
  const has = (path: string): boolean => statOf(join(site.host.root, path)) !== undefined;
  return site.once(
    'apt keeps',
    () => has('var/cache/apt/archives') && !has('etc/apt/apt.conf.d/docker-clean'),
  );
}

// By dpkg's journal, as apt itself tells. Until that is finished, apt installs nothing.
function wasInterrupted(site: Site): boolean {
  return site.once('dpkg journal', () =>
    entriesOf(join(site.host.root, 'var/lib/dpkg/updates')).some((name) => /^\d+$/.test(name)),
  );
}

function listsOf(site: Site): 'current' | 'stale' | 'absent' {
  return site.once('apt lists', () => {
    const folder = join(site.host.root, LISTS);
    if (!entriesOf(folder).some((name) => name.includes('_Packages'))) return 'absent';
    return Date.now() - (statOf(folder)?.mtimeMs ?? 0) > STALE_MS ? 'stale' : 'current';
  });
}

function previewIn(output: string): Preview {
  const listed = (heading: string): string[] =>
    new RegExp(`^The following ${heading}:\\n((?: .*\\n)+)`, 'm').exec(output)?.[1]?.match(/\S+/g) ?? [];
  const bytes = (sentence: RegExp): number | undefined => {
    const [, amount, prefix = ''] = sentence.exec(output) ?? [];
    return amount
      ? Math.round(Number(amount.replaceAll(',', '')) * 1000 ** ['', 'k', 'M', 'G'].indexOf(prefix))
      : undefined;
  };
  return {
    installs: listed('NEW packages will be installed'),
    upgrades: listed('packages will be upgraded'),
    // Of "6471 kB/103 MB", the first is what its cache lacks.
    download: bytes(/^Need to get ([\d,.]+) ([kMG]?)B/m),
    disk: bytes(/^After this operation, ([\d,.]+) ([kMG]?)B of additional/m),
  };
}

function offerIn(policy: string, name: string): Offer {
  const section = policy.split(/^(?=\S)/m).find((part) => part.startsWith(`${name}:\n`));
  if (!section) return 'none';
  // The upstream version lies between the epoch and Debian's own suffixes. A virtual package has none.
  const version = /Candidate: (?:\d+:)?(\d[\d.]*)/.exec(section)?.[1];
  if (!version) return 'unknown';
  // Debian numbers the Java that it defaults to as 1.17.
  return { version: name.startsWith('default-j') ? version.replace(/^1\./, '') : version };
}
