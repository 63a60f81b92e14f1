import { closeSync, linkSync, mkdirSync, openSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { msg } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import { failure } from '../failure.ts';
import type { DownloadTask } from '../plan.ts';
import { megabytes } from './fetch-file.ts';
import { readTar, readZip, type ArchiveEntry } from './read-archive.ts';

interface Unpacking extends Pick<DownloadTask, 'format' | 'stripComponents'> {
  decompressor?: string;
  maxBytes: number;
  signal: AbortSignal;
}

const MAX_ENTRIES = 200_000;

/** Unpacks into an empty folder, and throws at the first entry that would lie or lead outside it. */
export async function unpack(archive: string, folder: string, options: Unpacking): Promise<void> {
  const { stripComponents, maxBytes, signal } = options;
  const symlinks: { parts: string[]; to: string }[] = [];
  let [entries, bytes] = [0, 0];

  const visit = async (entry: ArchiveEntry): Promise<void> => {
    signal.throwIfAborted();
    if (++entries > MAX_ENTRIES) throw failure(msg('install.archiveEntries', { most: MAX_ENTRIES }));
    const parts = partsOf(entry.path, stripComponents);
    const path = join(folder, ...parts);
    const isKept = parts.length > 0;
    if (isKept) mkdirSync(entry.kind === 'folder' ? path : dirname(path), { recursive: true });

    if (entry.kind === 'special')
      throw failure(msg('install.archiveSpecial', { path: oneLine(entry.path, 100) }));
    if (entry.kind === 'symlink' && isKept) symlinks.push({ parts, to: entry.to });
    if (entry.kind === 'hardlink' && isKept)
      linkSync(join(folder, ...partsOf(entry.to, stripComponents)), path);
    if (entry.kind !== 'file') return;
    const output = isKept ? openSync(path, 'w', entry.executable ? 0o755 : 0o644) : undefined;
    try {
      for await (const chunk of entry.content) {
        signal.throwIfAborted();
        bytes += chunk.length;
        if (bytes > maxBytes) throw failure(msg('install.archiveSize', { limit: megabytes(maxBytes) }));
        if (output !== undefined) writeFileSync(output, chunk);
      }
    } finally {
      if (output !== undefined) closeSync(output);
    }
  };
  await (options.format === 'zip' ? readZip(archive, visit) : readTar(archive, options.decompressor, visit));

  // Links come last, so that nothing is written through one.
  for (const { parts, to } of symlinks) {
    const parent = join(realpathSync(folder), ...parts.slice(0, -1));
    if (realpathSync(parent) !== parent || !staysInside(parts.length - 1, to))
      throw outside(`${parts.join('/')} -> ${to}`);
    symlinkSync(to, join(folder, ...parts));
  }
}

function partsOf(path: string, stripComponents: number): string[] {
  const parts = path.split(/[\\/]/).filter((part) => part !== '');
  if (isRooted(path) || parts.includes('..')) throw outside(path);
  // As tar does, a leading `.` counts as a component.
  return parts.slice(stripComponents).filter((part) => part !== '.');
}

// A `..` after a name could climb out of wherever that name, if it is a link too, leads.
function staysInside(depth: number, to: string): boolean {
  const parts = to.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
  const climbs = parts.lastIndexOf('..') + 1;
  return !isRooted(to) && climbs <= depth && parts.slice(0, climbs).every((part) => part === '..');
}

function isRooted(path: string): boolean {
  return /^([\\/]|[a-z]:)/i.test(path);
}

function outside(path: string): Error {
  return failure(msg('install.archiveOutside', { path: oneLine(path, 100) }));
}
