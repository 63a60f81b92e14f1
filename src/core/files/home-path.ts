import { join } from 'node:path';

export function expandHome(path: string, home: string): string {
  return /^~(?:[\\/]|$)/.test(path) ? join(home, path.slice(1)) : path;
}

/** A path for showing: `~` for the home folder. */
export function abbreviateHome(path: string, home: string): string {
  return path.startsWith(home) && /^(?:[\\/]|$)/.test(path.slice(home.length))
    ? `~${path.slice(home.length)}`
    : path;
}
