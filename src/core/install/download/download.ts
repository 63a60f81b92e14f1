import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from '../../files/disk.ts';
import type { Env, Os } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { failure } from '../failure.ts';
import { linkCommand } from '../link-command.ts';
import type { DownloadTask, RestoreTask } from '../plan.ts';
import { withRollback, type Rollback } from '../rollback.ts';
import { fetchFile } from './fetch-file.ts';
import { unpack } from './unpack.ts';

export interface DownloadOptions {
  os: Os;
  env: Env;
  decompressor?: string;
  signal: AbortSignal;
  log(text: string): void;
  /** For the file as it arrives. Unpacked it may be `UNPACKED_RATIO` times that. */
  maxBytes?: number;
}

// Node's and Go's archives are under 100 MB, and unpack to about four times their size.
const MAX_BYTES = 256 * 2 ** 20;
const UNPACKED_RATIO = 8;

/** Fetches, checks and unpacks beside the target, and only then moves in. A failure leaves all as it was. */
export async function download(task: DownloadTask, options: DownloadOptions): Promise<RestoreTask[]> {
  const { os, env, signal, maxBytes = MAX_BYTES } = options;
  const log = (text: string): void => options.log(text);
  return withRollback(async (rollback) => {
    rollback.makeFolder(dirname(task.target));
    const staging = mkdtempSync(join(dirname(task.target), '.skillbar-download-'));
    rollback.always(() => rmSync(staging, { recursive: true, force: true }));
    const [archive, unpacked] = [join(staging, 'archive'), join(staging, 'new')];
    mkdirSync(unpacked);

    log(`Downloading ${task.url}`);
    await fetchFile(archive, { ...task, env, maxBytes, signal, log });
    if (task.format === 'file') renameSync(archive, join(unpacked, fileName(task, os)));
    else await unpack(archive, unpacked, { ...task, ...options, maxBytes: maxBytes * UNPACKED_RATIO });
    signal.throwIfAborted();

    const bins = task.bins.map((bin) => ({ name: basename(bin), path: locate(unpacked, bin, os) }));
    for (const { path } of bins) chmodSync(join(unpacked, path), 0o755);
    moveIn(unpacked, task.target, join(staging, 'old'), rollback);
    log(`Put it in ${task.target}`);
    for (const { name, path } of bins)
      linkCommand(join(task.target, path), join(task.linkInto, name), os, rollback, log);
  });
}

function fileName({ url, bins: [bin] }: DownloadTask, os: Os): string {
  const last = new URL(url).pathname.split('/').at(-1) ?? '';
  if (!bin) return last.replace(/^\.*|[^\w.+-]/g, '') || 'download';
  return os === 'win32' && !/\.\w+$/.test(bin) ? `${basename(bin)}.exe` : basename(bin);
}

/** A command's path in the unpacked folder: where the recipe says, or else the shallowest file of that name. */
function locate(folder: string, bin: string, os: Os): string {
  const endings = os === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];
  for (let level = ['']; level.length > 0; level = level.flatMap((path) => subfolders(folder, path))) {
    const found = level
      .flatMap((path) => endings.map((ending) => join(path, bin + ending)))
      .find((path) => !path.startsWith('..') && statOf(join(folder, path))?.isFile());
    if (found) return found;
  }
  throw failure(msg('install.noSuchFile', { name: bin }));
}

function subfolders(folder: string, path: string): string[] {
  const entries = readdirSync(join(folder, path), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(path, name));
}

// Entry by entry, since several downloads of one skill may share a folder.
function moveIn(unpacked: string, target: string, old: string, rollback: Rollback): void {
  rollback.makeFolder(target);
  mkdirSync(old);
  for (const name of readdirSync(unpacked)) {
    if (lstatSync(join(target, name), { throwIfNoEntry: false }))
      rollback.move(join(target, name), join(old, name));
    rollback.move(join(unpacked, name), join(target, name));
  }
}
