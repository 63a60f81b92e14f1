import { dirname, join, relative } from 'node:path';
import { isInside } from '../../files/disk.ts';

/** Something that stands at a real path within the sandbox. */
export type Mount = { at: string } & (
  | { kind: 'read' | 'write' | 'dev' | 'proc' }
  /** A writable folder of the run's own, in place of the real one. */
  | { kind: 'private'; from: string }
  /** An empty folder or file, in place of the real one. */
  | { kind: 'empty' }
  | { kind: 'blank'; from: string }
  /** Made only where the real folder is not shown: a folder to stand in, or a copy of a symlink. */
  | { kind: 'folder' }
  | { kind: 'link'; target: string }
);

// Of two at one place the earlier wins.
const PRECEDENCE = ['dev', 'proc', 'write', 'read', 'private', 'empty', 'blank', 'link', 'folder'];

/** Bubblewrap's arguments for a file system that holds these and nothing else. */
export function mountArguments(mounts: readonly Mount[]): string[] {
  const sorted = mounts.toSorted(
    (a, b) => a.at.length - b.at.length || PRECEDENCE.indexOf(a.kind) - PRECEDENCE.indexOf(b.kind),
  );
  const placed: Mount[] = [];
  for (const mount of sorted) {
    const cover = placed.findLast(({ at }) => isInside(mount.at, at));
    if (cover && !addsTo(cover, mount)) continue;
    // The folders that lead to it would be writable, and what was written there would vanish without a word.
    if (cover?.kind === 'private' && (dirname(mount.at) !== cover.at || mount.kind === 'folder')) {
      placed.push({ kind: 'empty', at: join(cover.at, relative(cover.at, mount.at).split('/')[0] ?? '') });
    }
    placed.push(mount);
  }
  const sealed = placed.filter(({ kind }) => kind === 'empty').map(({ at }) => at);
  if (!placed.some(({ at, kind }) => at === '/' && kind !== 'folder')) sealed.push('/');
  return [...placed.flatMap(argumentsOf), ...sealed.flatMap((at) => ['--remount-ro', at])];
}

function addsTo(cover: Mount, mount: Mount): boolean {
  if (cover.at === mount.at) return false;
  if (cover.kind !== 'read' && cover.kind !== 'write') return true;
  if (mount.kind === 'write') return cover.kind === 'read';
  return mount.kind !== 'read' && mount.kind !== 'link' && mount.kind !== 'folder';
}

function argumentsOf(mount: Mount): string[] {
  const { at } = mount;
  switch (mount.kind) {
    case 'read':
      return ['--ro-bind', at, at];
    case 'write':
      return [at.startsWith('/dev/') ? '--dev-bind' : '--bind', at, at];
    case 'dev':
    case 'proc':
      return [`--${mount.kind}`, at];
    case 'private':
      return ['--bind', mount.from, at];
    case 'empty':
      return ['--tmpfs', at];
    case 'blank':
      return ['--ro-bind', mount.from, at];
    case 'folder':
      return ['--dir', at];
    case 'link':
      return ['--symlink', mount.target, at];
  }
}
