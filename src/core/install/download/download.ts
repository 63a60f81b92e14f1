import { chmodSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from '../../files/disk.ts';
import type { Env, Os } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { failure } from '../failure.ts';
import { linkCommand } from '../journal/file-changes.ts';
import type { Recording } from '../journal/journal.ts';
import type { DownloadTask } from '../plan.ts';
import { fetchFile } from './fetch-file.ts';
import { moveIn } from './move-in.ts';
import { unpack } from './unpack.ts';

export interface DownloadOptions {
  os: Os;
  env: Env;
  decompressor?: string;
  signal: AbortSignal;
  log(this: void, text: string): void;
  /** For the file as it arrives. Unpacked it may be `UNPACKED_RATIO` times that. */
  maxBytes?: number;
}

type Source = Omit<DownloadTask, 'kind' | 'target' | 'linkInto'>;

// Node's and Go's archives are under 100 MB, and unpack to about four times their size.
const MAX_BYTES = 256 * 2 ** 20;
const UNPACKED_RATIO = 8;

/** Fetches, checks and unpacks beside the target, and only then moves in. Returns the user's files that it kept. */
export async function download(
  recording: Recording,
  task: DownloadTask,
  options: DownloadOptions,
): Promise<string[]> {
  const { os, log } = options;
  const staging = join(dirname(task.target), `.skillbar-download-${recording.open.run}`);
  await recording.update({ scratch: [staging] }, [dirname(task.target)]);
  const unpacked = await fetchInto(staging, task, options);

  const bins = task.bins.map((bin) => ({ name: basename(bin), path: locate(unpacked, bin, os) }));
  const commands = bins.map(({ path }) => path);
  for (const path of commands) chmodSync(join(unpacked, path), 0o755);
  const old = join(staging, 'old');
  const kept = await moveIn(recording, { unpacked, target: task.target, old, commands, log });
  log(`Put it in ${task.target}`);
  for (const { name, path } of bins)
    await linkCommand(recording, join(task.target, path), join(task.linkInto, name), log);
  return kept;
}

/** Fetches, checks and unpacks within `staging`. Returns the folder that holds the result. */
export async function fetchInto(staging: string, source: Source, options: DownloadOptions): Promise<string> {
  const { os, env, signal, log, maxBytes = MAX_BYTES } = options;
  const [archive, unpacked] = [join(staging, 'archive'), join(staging, 'new')];
  mkdirSync(unpacked, { recursive: true });
  log(`Downloading ${source.url}`);
  await fetchFile(archive, { ...source, env, maxBytes, signal, log });
  if (source.format === 'file') renameSync(archive, join(unpacked, fileName(source, os)));
  else await unpack(archive, unpacked, { ...source, ...options, maxBytes: maxBytes * UNPACKED_RATIO });
  signal.throwIfAborted();
  return unpacked;
}

function fileName({ url, bins: [bin] }: Source, os: Os): string {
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
