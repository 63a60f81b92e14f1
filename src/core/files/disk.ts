import { accessSync, constants, type Stats } from 'node:fs';
import { dirname, sep } from 'node:path';
import { readdirSync, realpathSync, statSync } from './witness.ts';
import { readText } from './read-text.ts';

// Looks at the disk for which "cannot be read" means the same as "not there".

export function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

export function entriesOf(folder: string): string[] {
  return attempt(() => readdirSync(folder)) ?? [];
}

export function realPathOf(path: string): string {
  return attempt(() => realpathSync(path)) ?? path;
}

export function textOf(path: string): string | undefined {
  return statOf(path) && attempt(() => readText(path).text);
}

/** Undefined for a file that is absent or is not JSON. */
export function jsonOf(path: string): unknown {
  return attempt((): unknown => JSON.parse(textOf(path) ?? ''));
}

export function isInside(path: string, folder: string): boolean {
  return (
    path.startsWith(folder) &&
    (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep))
  );
}

/** Whether a user who is not root can write there, or make it. */
export function isUsersOwn(path: string): boolean {
  const stats = statOf(path);
  if (!stats) return dirname(path) !== path && isUsersOwn(dirname(path));
  return (
    (stats.mode & constants.S_IWUSR) !== 0 && attempt(() => [accessSync(path, constants.W_OK)]) !== undefined
  );
}

export function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
