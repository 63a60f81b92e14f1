import { createReadStream } from 'node:fs';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Parser, type ReadEntry } from 'tar';
import yauzl from 'yauzl';
import { msg } from '../../messages/message.ts';
import { startProgram } from '../../process/start.ts';
import { failure } from '../failure.ts';

export type ArchiveEntry = { path: string } & (
  | { kind: 'folder' }
  | { kind: 'file'; executable: boolean; content: AsyncIterable<Buffer> }
  | { kind: 'symlink' | 'hardlink'; to: string }
  | { kind: 'special' }
);

/** It must read a file's content to the end before it settles. */
export type Visit = (entry: ArchiveEntry) => Promise<void>;

const MAX_LINK_BYTES = 4096;

/** Reads a tar, plain or gzipped. For another compression, `decompressor` is the program that undoes it. */
export async function readTar(file: string, decompressor: string | undefined, visit: Visit): Promise<void> {
  const unpacker = decompressor
    ? startProgram(
        { argv: [decompressor, '-dc', file], env: {}, cwd: dirname(file) },
        { stdout: 'pipe', stderr: 'ignore' },
      )
    : undefined;
  const input = unpacker?.child.stdout ?? createReadStream(file);
  const parser = new Parser({ strict: true });
  let visits = Promise.resolve();
  try {
    const read = new Promise((resolve, reject) => {
      parser.on('entry', (entry: ReadEntry) => {
        visits = visits.then(() => visit(tarEntry(entry))).then(() => entry.resume());
        visits.catch(reject);
      });
      parser.on('end', resolve).on('error', reject);
      input.on('error', reject).pipe(parser);
    });
    const ended = unpacker?.exited.then((code) => {
      if (code !== 0) throw failure(msg('install.archiveDamaged'));
    });
    await Promise.all([read, ended]);
    await visits;
  } finally {
    input.destroy();
    unpacker?.child.kill();
  }
}

function tarEntry(entry: ReadEntry): ArchiveEntry {
  const { path, type, linkpath = '', mode = 0 } = entry;
  if (type === 'Directory') return { path, kind: 'folder' };
  if (type === 'SymbolicLink' || type === 'Link')
    return { path, kind: type === 'Link' ? 'hardlink' : 'symlink', to: linkpath };
  if (!['File', 'OldFile', 'ContiguousFile'].includes(type)) return { path, kind: 'special' };
  return { path, kind: 'file', executable: (mode & 0o111) !== 0, content: entry };
}

export async function readZip(file: string, visit: Visit): Promise<void> {
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(file, { lazyEntries: true });
  const contentOf = promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip));
  const entryOf = async (entry: yauzl.Entry): Promise<ArchiveEntry> => {
    const path = entry.fileName;
    // The high half of the attributes is the Unix mode.
    const mode = entry.externalFileAttributes >>> 16;
    if (path.endsWith('/')) return { path, kind: 'folder' };
    if ((mode & 0o170000) !== 0o120000)
      return { path, kind: 'file', executable: (mode & 0o111) !== 0, content: await contentOf(entry) };
    if (entry.uncompressedSize > MAX_LINK_BYTES) return { path, kind: 'special' };
    return { path, kind: 'symlink', to: await text(await contentOf(entry)) };
  };
  try {
    await new Promise((resolve, reject) => {
      zip.on(
        'entry',
        (entry: yauzl.Entry) =>
          void entryOf(entry)
            .then(visit)
            .then(() => zip.readEntry(), reject),
      );
      zip.on('end', resolve).on('error', reject).readEntry();
    });
  } finally {
    zip.close();
  }
}
