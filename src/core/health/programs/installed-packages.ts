import { dirname, join } from 'node:path';
import { msg, type Text } from '../../messages/message.ts';
import { expandFolders } from '../../host/usual-folders.ts';
import type { Manager } from '../../skills/recipe.ts';
import { ask } from './ask.ts';
import { firstExecutable } from './copies.ts';
import type { Inspection } from '../inspection.ts';

export interface PackageQuery {
  /** A fixed, read-only question that lists all that is installed. */
  argv: [string, ...string[]];
  /** One package of the answer: its name, then its version. */
  line: RegExp;
  /** What changes when a package comes or goes. `..` starts from the folder that holds the program. */
  database: string[];
}

const NAME_VERSION = /^(\S+) +(?:\d+:)?(\S+)/gm;
const RPM: PackageQuery = {
  argv: ['rpm', '-qa', '--qf', '%{NAME} %{VERSION}\\n'],
  line: NAME_VERSION,
  database: ['/var/lib/rpm/rpmdb.sqlite', '/var/lib/rpm/Packages', '/usr/lib/sysimage/rpm/Packages.db'],
};

const LISTINGS: Partial<Record<Manager, PackageQuery>> = {
  apt: {
    argv: ['dpkg-query', '-W', '-f', '${db:Status-Abbrev} ${Package} ${Version}\\n'],
    line: /^.i +(\S+) (?:\d+:)?(\S+)/gm,
    database: ['/var/lib/dpkg/status'],
  },
  dnf: RPM,
  zypper: RPM,
  pacman: { argv: ['pacman', '-Q'], line: NAME_VERSION, database: ['/var/lib/pacman/local'] },
  apk: {
    argv: ['apk', 'info', '-v'],
    line: /^(\S+)-(\d[^-\s]*)-r\d+$/gm,
    database: ['/lib/apk/db/installed'],
  },
  brew: {
    argv: ['brew', 'list', '--versions'],
    line: /^(\S+)(?: +\S+)*? +(\S+)$/gm,
    database: ['../Cellar', '../Caskroom', '../opt'],
  },
  winget: {
    argv: ['winget', 'list', '--disable-interactivity'],
    line: /\s([\w+-]+\.[\w.+-]*[a-z][\w.+-]*) +(\d\S*)/gi,
    database: [],
  },
  scoop: { argv: ['scoop', 'list'], line: NAME_VERSION, database: ['../apps'] },
  choco: { argv: ['choco', 'list', '--limit-output'], line: /^([^|\s]+)\|(\S+)/gm, database: ['../lib'] },
  cargo: {
    argv: ['cargo', 'install', '--list'],
    line: /^(\S+) v([^\s:]+)/gm,
    database: ['~/.cargo/.crates.toml'],
  },
  gem: {
    argv: ['gem', 'list', '--local'],
    line: /^(\S+) \((?:default: )?([^\s,)]+)/gm,
    database: [
      '/var/lib/gems/*/specifications',
      '~/.gem/ruby/*/specifications',
      '~/.local/share/gem/ruby/*/specifications',
    ],
  },
  pipx: { argv: ['pipx', 'list', '--short'], line: NAME_VERSION, database: ['~/.local/bin'] },
  uv: { argv: ['uv', 'tool', 'list'], line: /^(\S+) v(\S+)/gm, database: ['~/.local/bin'] },
};

// Homebrew and winget take seconds.
const TIMEOUT_SECONDS = 15;

/** Versions by lower-case name; why the manager gave no answer; or undefined when it is not on this machine. */
export function installedPackages(
  at: Inspection,
  manager: string,
): Promise<Map<string, string> | Text | undefined> {
  return at.once(`packages ${at.scope} ${manager}`, async () => {
    const listing = Object.hasOwn(LISTINGS, manager) ? LISTINGS[manager as Manager] : undefined;
    const program = listing && firstExecutable(at, listing.argv[0]);
    if (!listing || !program) return undefined;
    const database = listing.database.flatMap((path) =>
      path.startsWith('..') ? join(dirname(program), path) : expandFolders(path, at.host),
    );
    const answer = await ask<[string, string][] | Text>(at, {
      topic: 'packages',
      argv: [program, ...listing.argv.slice(1)],
      dependsOn: [dirname(program), ...database],
      timeoutSeconds: TIMEOUT_SECONDS,
      read({ code, stdout, timedOut }, complaint) {
        if (timedOut) return msg('health.timedOut', { what: manager });
        if (code !== 0) return msg('health.managerFailed', { manager, complaint });
        return [...stdout.matchAll(listing.line)].map(([, name = '', version = '']) => [
          name.toLowerCase(),
          version,
        ]);
      },
    });
    return Array.isArray(answer) ? new Map(answer) : answer;
  });
}
