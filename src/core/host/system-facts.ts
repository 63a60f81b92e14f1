import { readFileSync } from 'node:fs';
import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';
import { join } from 'node:path';
import type { Session } from './session.ts';
import { attempt, textOf } from '../files/disk.ts';
import { existsSync } from '../files/witness.ts';
import type { Env, Host, Os } from './host.ts';

export type SystemFacts = Pick<
  Host,
  'os' | 'arch' | 'home' | 'root' | 'isRoot' | 'container' | 'wsl' | 'offline' | 'distro'
>;

export function systemFacts(session: Session): SystemFacts {
  const { os = currentOs(), root = '/', home = session.home } = session.host ?? {};
  const isLinux = os === 'linux';
  const interfaces = attempt(networkInterfaces);
  return {
    os,
    arch: process.arch,
    home,
    root,
    isRoot: process.getuid?.() === 0,
    container: isLinux && isContainer(root, session.env),
    wsl: isLinux && /microsoft/i.test(procText(root, 'sys/kernel/osrelease')),
    offline: session.offline || (interfaces !== undefined && hasNoNetwork(interfaces, session.env)),
    distro: isLinux ? readDistro(root) : undefined,
  };
}

/** Judged from the interfaces alone: no host is ever contacted. A proxy may be reached over loopback. */
export function hasNoNetwork(interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>, env: Env): boolean {
  if (Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name) && env[name])) return false;
  return !Object.entries(interfaces).some(
    ([name, addresses = []]) =>
      // These bridges lead only to the machine's own containers and virtual machines.
      !/^(docker\d|virbr|vboxnet|vmnet|br-[0-9a-f]{12})/.test(name) &&
      addresses.some(({ internal, address }) => !internal && !/^(fe80:|169\.254\.)/i.test(address)),
  );
}

function currentOs(): Os {
  return process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
}

function isContainer(root: string, env: Env): boolean {
  return (
    ['.dockerenv', 'run/.containerenv', 'run/systemd/container'].some((file) =>
      existsSync(join(root, file)),
    ) ||
    Boolean(env.container || env.KUBERNETES_SERVICE_HOST) ||
    /[/:](docker|kubepods|libpod|lxc)[-/.]/.test(procText(root, '1/cgroup'))
  );
}

// Files in /proc have no size, so they must be read to their end.
function procText(root: string, file: string): string {
  return attempt(() => readFileSync(join(root, 'proc', file), 'utf8')) ?? '';
}

function readDistro(root: string): Host['distro'] {
  const text = textOf(join(root, 'etc/os-release')) ?? textOf(join(root, 'usr/lib/os-release')) ?? '';
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}=["']?([^"'\\n]+)`, 'm').exec(text)?.[1];
  const id = field('ID');
  return id ? { id, like: field('ID_LIKE')?.split(' ') ?? [], version: field('VERSION_ID') } : undefined;
}
