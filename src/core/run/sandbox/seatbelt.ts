import { join } from 'node:path';
import { isInside } from '../../files/disk.ts';
import { firstAbsent, realPath } from './paths.ts';
import type { Policy, Sandbox } from './policy.ts';

const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/opt',
  '/Applications',
  '/nix/store',
  '/private/etc',
  // /usr/bin/python3 and git ask Xcode, which keeps its accepted licence here.
  '/Library/Preferences/com.apple.dt.Xcode.plist',
  // Not all of /System: the users' own volume is mounted within it.
  '/System/Library',
  '/System/Cryptexes',
  '/System/Volumes/Preboot/Cryptexes',
  ...['Apple', 'Developer', 'Fonts', 'Frameworks', 'Java', 'Perl', 'Python', 'Ruby'].map(
    (name) => `/Library/${name}`,
  ),
  ...['db/dyld', 'db/timezone', 'db/xcode_select_link', 'select'].map((name) => `/private/var/${name}`),
];

const BASE = String.raw`(version 1)
(deny default)
(allow process-exec process-fork)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow ipc-posix-sem)
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-metadata)
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero"))
(allow file-read* file-write-data file-ioctl (literal "/dev/null") (literal "/dev/tty") (subpath "/dev/fd"))
(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))
; TIOCSTI, by its number, since older systems lack the name.
(deny file-ioctl (ioctl-command 2147578994))
; The system's bash keeps heredocs here, whatever TMPDIR says.
(allow file-read* file-write* (regex #"^/private/(var/)?tmp/sh-thd[^/]*$"))
; mktemp ignores it too, for this folder. The folder cannot be listed, and another program's name cannot be guessed.
(allow file-read* file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/T/tmp\.${'[A-Za-z0-9]'.repeat(10)}(/|$)"))`;

const NETWORK = `(allow system-socket)
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder") (control-name "com.apple.netsrc"))
(allow network-bind network-inbound (local ip "*:*"))
(allow file-read* (literal "/private/var/run/resolv.conf"))
(allow mach-lookup
  (global-name "com.apple.SystemConfiguration.DNSConfiguration")
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.dnssd.service")
  (global-name "com.apple.networkd")
  (global-name "com.apple.ocspd")
  (global-name "com.apple.trustd.agent"))`;

const KEYCHAIN = `(allow mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.securityd.xpc"))
(allow file-read* (subpath "/Library/Keychains") (subpath "/private/var/db/mds"))
(allow file-read* file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/C/mds(/|$)"))
(allow ipc-posix-shm (ipc-posix-name "com.apple.AppleDatabaseChanged"))`;

/** macOS's sandbox-exec. A path is handed over as a parameter, so that no name can add to the profile. */
export function seatbelt(file: string): Sandbox {
  return {
    name: 'sandbox-exec',
    system: SYSTEM,
    confine(policy, argv) {
      const paths: string[] = [];
      const profile = profileOf(policy, (path) => `(param "PATH_${paths.push(realPath(path)) - 1}")`);
      const definitions = paths.flatMap((path, index) => ['-D', `PATH_${index}=${path}`]);
      return { argv: [file, '-p', profile, ...definitions, '--', ...argv], settle: () => [] };
    },
  };
}

// Of the rules that match, the last one counts.
function profileOf(policy: Policy, named: (path: string) => string): string {
  const { home, cwd, scratch, network, tools, read, write, hidden = [], sockets } = policy;
  const writable = [scratch.work, scratch.tmp, ...write.map(({ path }) => firstAbsent(path))];
  return [
    BASE,
    `(allow file-read* ${SYSTEM.map((path) => `(subpath "${path}")`).join(' ')})`,
    // As on Linux, a hidden file is absent: git and others take EPERM on their settings for fatal.
    ...(home === '/' ? [] : [`(deny file-read-data (with errno ENOENT) (subpath ${named(home)}))`]),
    // A shell cannot tell where it is without reading that folder's list.
    `(allow file-read-data (literal ${named(cwd)}))`,
    // A rule for one operation outranks a wildcard's, so the one that was denied above is named again.
    ...[...tools, ...read].map((path) => `(allow file-read* file-read-data (subpath ${named(path)}))`),
    ...writable.map((path) => `(allow file-read* file-read-data file-write* (subpath ${named(path)}))`),
    ...hidden.map((path) => `(deny file-read-data file-write* (with errno ENOENT) (subpath ${named(path)}))`),
    ...[...tools, ...read]
      .filter((path) => hidden.some((folder) => isInside(realPath(path), folder)))
      .map((path) => `(allow file-read-data (subpath ${named(path)}))`),
    ...(network ? [NETWORK] : []),
    // Its files alone are of no use: a daemon answers for them.
    ...(read.includes(join(home, 'Library/Keychains')) ? [KEYCHAIN] : []),
    ...sockets.map((path) => `(allow network-outbound (literal ${named(path)}))`),
  ].join('\n');
}
