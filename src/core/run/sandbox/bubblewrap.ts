import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, statOf } from '../../files/disk.ts';
import { mountArguments, type Mount } from './mounts.ts';
import { provideOutputs } from './new-outputs.ts';
import { realPath, tracePath } from './paths.ts';
import type { Confined, Policy, Sandbox } from './policy.ts';
import { seccompFilter } from './seccomp.ts';

// The root starts empty, so /home, /mnt, /run, /srv and /var are not there to be hidden.
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/etc',
  '/opt',
  '/sys',
  '/nix/store',
  '/run/current-system',
  '/var/lib/ca-certificates',
  '/var/cache/fontconfig',
];
// Root owns these, so it could read them even with no capabilities.
const ROOT_SECRETS = [
  '/etc/shadow',
  '/etc/shadow-',
  '/etc/gshadow',
  '/etc/gshadow-',
  '/etc/ssl/private',
  '/etc/wireguard',
  '/etc/NetworkManager/system-connections',
  ...['rsa', 'ecdsa', 'ed25519'].map((kind) => `/etc/ssh/ssh_host_${kind}_key`),
];
// The environment is already the policy's. With --clearenv and --setenv its values would show in `ps`.
const ISOLATION = ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'];

export interface Bubblewrap {
  file: string;
  arch: string;
  isRoot: boolean;
  /** The system's `env` has --default-signal. */
  restoresSignals: boolean;
}

export function bubblewrap(tool: Bubblewrap): Sandbox {
  return { name: 'bubblewrap', system: SYSTEM, confine: (policy, argv) => confine(tool, policy, argv) };
}

function confine(tool: Bubblewrap, policy: Policy, argv: string[]): Confined {
  const readable = [
    ...SYSTEM,
    ...policy.tools,
    ...policy.read,
    ...(policy.network ? ['/etc/resolv.conf'] : []),
  ];
  const outputs = provideOutputs(policy, readable.map(realPath));
  const mounts = [
    ...readable.flatMap((path) => bind('read', path)),
    ...outputs.existing.flatMap((path) => bind('write', path)),
    ...outputs.staged.map(({ parent, stage }): Mount => ({ kind: 'private', at: parent, from: stage })),
    ...policy.write.flatMap(({ path }) => linksTo(path)),
    ...ownMounts(policy, tool.isRoot),
  ];

  const filter = seccompFilter(tool.arch, policy.sockets.length > 0);
  const filterFile = join(policy.scratch.root, 'seccomp');
  writeFileSync(filterFile, filter ?? '');
  // Bubblewrap takes all within it down when a signal ends it. Deaf to these, it lets the program clean up first.
  const isGraceful = tool.restoresSignals && !argv[0]?.includes('=');
  return {
    argv: [
      ...launcher(isGraceful),
      filterFile,
      tool.file,
      ...ISOLATION,
      ...(policy.network ? ['--share-net'] : []),
      // With no filter, only giving up the terminal keeps the program from typing into it.
      ...(filter ? ['--seccomp', '9'] : ['--new-session']),
      ...mountArguments(mounts),
      '--chdir',
      realPath(policy.cwd),
      '--',
      ...(isGraceful ? ['/usr/bin/env', '--default-signal=INT,TERM'] : []),
      ...argv,
    ],
    settle: () => [join(policy.scratch.root, 'system-tmp'), ...outputs.settle()],
  };
}

/** A shell that opens its `$0` as descriptor 9, and becomes the command that follows. */
function launcher(isDeaf: boolean): [string, ...string[]] {
  const start = `${isDeaf ? "trap '' INT TERM; " : ''}exec "$@" 9<"$0"`;
  // What Skillbar's own parent left open would pass through the sandbox. Dash cannot close a descriptor above 9.
  const closeInherited = 'for fd in /proc/self/fd/*; do fd=${fd##*/}; ((fd > 2)) && exec {fd}>&-; done';
  return statOf('/bin/bash')
    ? ['/bin/bash', '--norc', '-pc', `${closeInherited}; ${start}`]
    : ['/bin/sh', '-c', start];
}

function ownMounts({ scratch, home, cwd, read, write, hidden = [] }: Policy, isRoot: boolean): Mount[] {
  const granted = [...read, ...write.map(({ path }) => path)].map(realPath);
  const isGranted = (path: string): boolean => granted.some((folder) => isInside(path, folder));
  const unseen = [realPath(home), ...(isRoot ? ROOT_SECRETS.filter(statOf) : [])].filter(
    (path) => path !== '/' && !isGranted(path),
  );
  // Many scripts name /tmp outright.
  const systemTmp = join(scratch.root, 'system-tmp');
  mkdirSync(systemTmp, { recursive: true });
  // Not /dev/null: a device cannot be opened there, and `grep -r` or `tar` would fail on it.
  const blank = join(scratch.root, 'blank');
  writeFileSync(blank, '');
  return [
    { kind: 'dev', at: '/dev' },
    { kind: 'proc', at: '/proc' },
    ...(isGranted('/tmp') ? [] : [{ kind: 'private', at: '/tmp', from: systemTmp } as const]),
    ...bind('write', scratch.work),
    ...bind('write', scratch.tmp),
    ...[...unseen, ...hidden].map((at): Mount =>
      statOf(at)?.isDirectory() === false ? { kind: 'blank', at, from: blank } : { kind: 'empty', at },
    ),
    ...linksTo(home),
    { kind: 'folder', at: realPath(cwd) },
  ];
}

function bind(kind: 'read' | 'write', path: string): Mount[] {
  const at = realPath(path);
  return statOf(at) ? [...linksTo(path), { kind, at }] : [];
}

function linksTo(path: string): Mount[] {
  return tracePath(path).links.map(({ at, target }) => ({ kind: 'link', at, target }));
}
