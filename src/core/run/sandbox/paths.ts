import { readdirSync, readlinkSync, type Dirent } from 'node:fs';
import { dirname, join, parse, sep } from 'node:path';
import { readHead } from '../../process/shebang.ts';
import { attempt, statOf } from '../../files/disk.ts';

export interface Trace {
  /** Where the path leads, whether or not something is there. */
  real: string;
  /** Each symlink on the way, by its real place. */
  links: { at: string; target: string }[];
}

// As in Linux, so that a loop of links ends.
const MAX_LINKS = 40;

export function tracePath(path: string): Trace {
  const links: Trace['links'] = [];
  let real = parse(path).root;
  const ahead = path.slice(real.length).split(sep);
  for (let part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    const next = join(real, part);
    const target = links.length < MAX_LINKS ? attempt(() => readlinkSync(next)) : undefined;
    if (target === undefined) {
      real = next;
      continue;
    }
    links.push({ at: next, target });
    const { root } = parse(target);
    real = root || real;
    ahead.unshift(...target.slice(root.length).split(sep));
  }
  return { real, links };
}

export function realPath(path: string): string {
  return tracePath(path).real;
}

/** The path itself, or the outermost of its folders that does not exist either. */
export function firstAbsent(path: string): string {
  return statOf(dirname(path)) || dirname(path) === path ? path : firstAbsent(dirname(path));
}

export function listFolder(folder: string): Dirent[] {
  return attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** The start of a text file. Empty for a binary, and for what cannot be read. */
export function textHead(file: string): string {
  const head = readHead(file, 128 * 1024);
  return head.includes(0) ? '' : head.toString('utf8');
}
