import { join } from 'node:path';

export function expandHome(path: string, home: string): string {
  return /^~(?:[\\/]|$)/.test(path) ? join(home, path.slice(1)) : path;
}
