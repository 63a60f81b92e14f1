import { dirname, join } from 'node:path';
import { textOf } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import type { ManagerRules, Site } from './rules.ts';

const SYSTEM_VERSION = 'System/Library/CoreServices/SystemVersion.plist';
// Homebrew builds bottles for the three newest releases of macOS, and only for Apple silicon.
const OLDEST_BOTTLED_MACOS = 15;
// Behind any ready-made program.
const COMPILE_COST = 13;

const KEG_ONLY = /^(libpq|mysql-client|(?!python@|gcc@|openssl@3$)[\w-]+@[\d.]+)$/;
const KEG_ONLY_ON_MACOS = /^(curl|sqlite|openjdk|ruby|llvm)$/;

export const brew: ManagerRules = {
  aliases: ['homebrew', 'cask', 'brew-cask'],
  os: ['darwin', 'linux'],
  notAsRoot: msg('install.brewAsRoot'),
  cost: 0,
  name: /^(?:[a-z\d][\w-]*\/[a-z\d][\w.-]*\/)?[a-z\d][\w.+@-]*$/i,
  // The `@` of python@3.12 is part of the name.
  suffix: /$/,
  line: /^brew (re)?install\b/,
  // Given owner/tap/name, it adds the tap and trusts that one formula by itself.
  install: 'install NAME',
  upgrade: 'upgrade NAME',
  reinstall: 'reinstall NAME',
  remove: 'brew uninstall BARE',
  variables: () => ({
    // From version 6 it would ask again what the user has just answered.
    HOMEBREW_NO_ASK: '1',
    // An uninstall, and the clean-up after an install, would remove every orphan on the machine.
    HOMEBREW_NO_AUTOREMOVE: '1',
  }),
  failures: {
    locked: /has already locked|process is already in progress/,
    'xcode-tools':
      /not agreed to the Xcode license|No developer tools installed|Command Line Tools are too outdated/,
    permission: /is not writable\.|are not writable by your user/,
    'not-found': /No available (formula|cask)|Cask '[^']+' is unavailable|has been disabled/,
    'in-the-way': /It seems there is already|Could not symlink/,
    conflict: /conflicting formulae are installed/,
    unsupported: /no bottle available|does not run on macOS versions/,
  },
  preview: {
    args: 'install --dry-run --formula NAME',
    env: { HOMEBREW_NO_AUTO_UPDATE: '1', HOMEBREW_NO_COLOR: '1', HOMEBREW_NO_ENV_HINTS: '1' },
    read: (output) => ({ installs: wouldDo('install', output), upgrades: wouldDo('upgrade', output) }),
  },
  owns: /\/(?:Cellar|Caskroom)\/(?<name>[^/]+)\//,
  // `brew list` takes seconds, and fails as a whole for one cask of a tap that is not trusted.
  installedIn: ['../Cellar', '../Caskroom'],
  landing({ host }, file, { name, cask }) {
    const bin = file && dirname(file);
    const folder = bin && isKegOnly(name, host.os) ? join(bin, '../opt', name, 'bin') : bin;
    const mayCompile = !cask && !name.includes('/') && lacksBottles(host);
    return mayCompile ? { folder, note: msg('install.brewCompiles'), cost: COMPILE_COST } : { folder };
  },
};

/** Homebrew links such a formula's commands into no folder of the PATH. */
export function isKegOnly(formula: string, os: string): boolean {
  return KEG_ONLY.test(formula) || (os === 'darwin' && KEG_ONLY_ON_MACOS.test(formula));
}

/** The dependencies and dependents, one a line, under headings such as "==> Would install 2 dependencies for jq:". */
function wouldDo(verb: string, output: string): string[] {
  const sections = output
    .split(/^==> /m)
    .filter((part) => new RegExp(`^Would ${verb} \\d+ dependen`).test(part));
  return sections.flatMap((part) => part.match(/^[a-z\d][\w.+@/-]*/gm) ?? []);
}

function lacksBottles({ os, arch, root }: Site['host']): boolean {
  const facts = os === 'darwin' ? textOf(join(root, SYSTEM_VERSION)) : undefined;
  const release = /<key>ProductVersion<\/key>\s*<string>(\d+)/.exec(facts ?? '')?.[1];
  return release !== undefined && (arch === 'x64' || Number(release) < OLDEST_BOTTLED_MACOS);
}
