import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { attempt, statOf } from '../files/disk.ts';
import { lstatSync } from '../files/witness.ts';
import type { Host } from './host.ts';

interface Where extends Pick<Host, 'os' | 'env'> {
  /** Git Bash knows nothing of PATHEXT: it starts a script by its whole name, and adds no ending but a program's. */
  inGitBash?: boolean;
}

// It starts a shell on another machine, which has none of these tools and paths.
const WSL_LAUNCHER = /[\\/](?:System32|WindowsApps)[\\/]bash\.exe$/i;

/** The file that a shell would start. */
export function findExecutable(command: string, folders: readonly string[], host: Where): string | undefined {
  for (const folder of folders) {
    const found = filesNamed(command, folder, host).find((file) => isExecutable(file, host));
    if (found) return found;
  }
  return undefined;
}

/** What a folder holds under a command's name, whether or not it can be started. */
export function filesNamed(command: string, folder: string, host: Where): string[] {
  if (/[\\/]/.test(command)) return [];
  return fileNames(command, host)
    .map((name) => join(folder, name))
    .filter((file) => !WSL_LAUNCHER.test(file))
    .filter((file) => attempt(() => lstatSync(file, { throwIfNoEntry: false }))?.isDirectory() === false);
}

/** The command itself, or on Windows the command with each of PATHEXT's endings. */
export function fileNames(command: string, { os, env, inGitBash }: Where): string[] {
  if (os !== 'win32') return [command];
  if (inGitBash) return [command, `${command}.exe`, `${command}.com`];
  const endings = (env.PATHEXT || '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';').filter(Boolean);
  const hasEnding = endings.some((ending) => command.toLowerCase().endsWith(ending));
  return hasEnding ? [command] : endings.map((ending) => command + ending);
}

export function isExecutable(file: string, { os }: Pick<Host, 'os'>): boolean {
  // Windows has no execute bit, and its app aliases are links that stat cannot follow.
  if (os === 'win32') return attempt(() => lstatSync(file).isDirectory()) === false;
  return statOf(file)?.isFile() === true && attempt(() => accessSync(file, constants.X_OK) ?? true) === true;
}
