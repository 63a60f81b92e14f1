import { dirname, join } from 'node:path';
import { statOf } from '../files/disk.ts';
import { findExecutable } from './find-executable.ts';
import type { Host } from './host.ts';

/** The shell of Git for Windows. Its installer leaves it, and its grep, sed and awk, off the PATH. */
export interface GitBash {
  /** The launcher that puts `folders` on the PATH. The real bash.exe in usr/bin does not. */
  bash: string;
  /** What it puts before the PATH. */
  folders: string[];
}

export function gitBash(host: Pick<Host, 'os' | 'env' | 'home' | 'path'>): GitBash | undefined {
  if (host.os !== 'win32') return undefined;
  const { CLAUDE_CODE_GIT_BASH_PATH: chosen, PROGRAMFILES, LOCALAPPDATA } = host.env;
  // These lie one or two folders below the root: cmd/git.exe, mingw64/bin/git.exe, usr/bin/bash.exe.
  const members = [chosen, findExecutable('git', host.path, host)].filter((file) => file !== undefined);
  const root = [
    ...members.map((file) => dirname(dirname(file))).flatMap((folder) => [folder, dirname(folder)]),
    ...(PROGRAMFILES ? [join(PROGRAMFILES, 'Git')] : []),
    ...(LOCALAPPDATA ? [join(LOCALAPPDATA, 'Programs/Git')] : []),
    join(host.home, 'scoop/apps/git/current'),
  ].find((folder) => ['bin', 'usr/bin'].every((bin) => statOf(join(folder, bin, 'bash.exe'))));
  if (!root) return undefined;
  const folders = ['mingw64/bin', 'clangarm64/bin', 'usr/bin'].map((bin) => join(root, bin));
  return { bash: join(root, 'bin', 'bash.exe'), folders: folders.filter(statOf) };
}
