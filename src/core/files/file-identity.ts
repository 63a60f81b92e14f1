import { statSync } from 'node:fs';

/** Changes whenever the file or folder does, without reading it. The change time catches a restored `mtime`. */
export function fileIdentity(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : 'absent';
  } catch {
    return 'unreadable';
  }
}

/** The size that an identity records. 0 for a file that is absent or unreadable. */
export function bytesOf(identity: string): number {
  return Number(/:(\d+):/.exec(identity)?.[1] ?? 0);
}
