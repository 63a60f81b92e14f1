import { basename, dirname, join } from 'node:path';
import { realPathOf, statOf } from '../../files/disk.ts';
import type { CheckContext } from '../inspection.ts';
import { headOf } from './executable-faults.ts';

/**
 * The files to which a wrapper script hands over. `unknown` for a launcher that works that out as it runs:
 * what it starts can change while no file that we know of does.
 */
export function launchedBy(shared: CheckContext, file: string): string[] | 'unknown' {
  const folder = dirname(file);
  const real = realPathOf(file);
  // Proxies of snap, corepack, Scoop and rustup, and batch files.
  if (/\/snap$|corepack|\.(cmd|bat)$/i.test(real) || basename(folder) === 'shims') return 'unknown';
  if (statOf(join(folder, 'rustup'))) return 'unknown';

  const text = headOf(shared, file).toString();
  const calls = text.startsWith('#!') ? (text.match(/(?<=\bexec +)["'$\w/][^\n<>|;&]*/g) ?? []) : [];
  if (calls.some((call) => !/^["']?\/[^$`]*?(\s|$)/.test(call))) return 'unknown';
  return calls.flatMap((call) => call.match(/(?<=^|[\s"'])\/[^\s"']+/g) ?? []);
}
