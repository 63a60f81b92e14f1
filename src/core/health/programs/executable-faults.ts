import { readlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { msg, type Text } from '../../messages/message.ts';
import { attempt, realPathOf, statOf } from '../../files/disk.ts';
import { isExecutable } from '../../host/find-executable.ts';
import { readHead, shebangOf, type Shebang } from '../../process/shebang.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { binaryFault } from './binary-faults.ts';
import { firstExecutable } from './copies.ts';
import type { CheckContext, Inspection } from '../inspection.ts';

type Fault = { reason: Text; advice?: Text };

// Enough for a `#!` line, a shim's text, and an ELF file's program headers with its loader's name.
const HEAD_BYTES = 4096;
// Linux follows no more interpreters than this.
const MAX_INTERPRETERS = 4;
const LFS_POINTER = 'version https://git-lfs.';

/** Why a file cannot run, as far as reading it tells. */
export function executableFault(at: Inspection, file: string, depth = 0): Fault | undefined {
  return at.once(`fault ${at.scope} ${depth} ${file}`, () => readFault(at, file, depth));
}

function readFault(at: Inspection, file: string, depth: number): Fault | undefined {
  const { host } = at;
  const stats = statOf(file);
  // Windows's app aliases are empty files that cannot be opened.
  if (host.os === 'win32' && /[\\/]WindowsApps[\\/]/i.test(file)) return undefined;
  if (!stats) {
    const target = attempt(() => readlinkSync(file));
    return { reason: target ? msg('health.dangling', { file, target }) : msg('health.notThere', { file }) };
  }
  if (!stats.isFile()) return { reason: msg('health.notRegular', { file }) };
  if (stats.size === 0) return { reason: msg('health.emptyFile', { file }) };
  if (!isExecutable(file, host)) {
    const advice = msg('health.run', { command: `chmod +x ${shellWord(file)}` });
    return { reason: msg('health.notExecutable', { file }), advice };
  }
  const head = headOf(at, file);
  if (/^\s*(<(!doctype|html|\?xml)|(404:? )?not found\s*$)/i.test(head.toString('latin1', 0, 64))) {
    return { reason: msg('health.webPage', { file }) };
  }
  if (head.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER)
    return {
      reason: msg('health.lfsPointer', { file }),
      advice: msg('health.run', { command: 'git lfs pull' }),
    };
  if (host.os === 'win32') return undefined;

  const shebang = shebangIn(head);
  if (!shebang) {
    const reason = depth === 0 && binaryFault(file, head, stats.size, host);
    return reason ? { reason } : undefined;
  }
  const names = { file, interpreter: oneLine(shebang.argv[0], 200) };
  if (shebang.endsInCr)
    return { reason: msg('health.crlf', names), advice: msg('health.convert', { file: shellWord(file) }) };
  const unsplit = unsplitFault(at, file, shebang);
  if (unsplit) return unsplit;
  const interpreter = interpreterFile(at, shebang);
  if (!interpreter) return { reason: msg('health.interpreterOffPath', names) };
  if (!statOf(interpreter)) return { reason: msg('health.interpreterGone', names) };
  if (depth >= MAX_INTERPRETERS) return { reason: msg('health.interpreterCircle', { file }) };
  const fault = executableFault(at, interpreter, depth + 1);
  if (!fault || depth > 0) return fault;
  return { ...fault, reason: msg('health.interpreterBroken', { file, reason: fault.reason }) };
}

/** Linux takes `#!/usr/bin/env npx tsx` for the name of one program. */
export function unsplitFault({ host }: CheckContext, file: string, { unsplit }: Shebang): Fault | undefined {
  if (!unsplit || host.os !== 'linux') return undefined;
  const names = { file, words: oneLine(unsplit, 200) };
  return { reason: msg('health.unsplit', names), advice: msg('health.unsplitNext', { words: names.words }) };
}

/** The programs that the system starts in order to run this one. */
export function interpretersOf(at: Inspection, file: string, depth = 0): string[] {
  const shebang = depth < MAX_INTERPRETERS ? shebangIn(headOf(at, file)) : undefined;
  const interpreter = shebang && interpreterFile(at, shebang);
  return interpreter ? [interpreter, ...interpretersOf(at, interpreter, depth + 1)] : [];
}

/** Empty for a file that may be run but not read. */
export function headOf({ once }: CheckContext, file: string): Buffer {
  return once(`head ${file}`, () => readHead(file, HEAD_BYTES));
}

// Most heads are a compiled program's, whose bytes are slow to decode.
function shebangIn(head: Buffer): Shebang | undefined {
  return head.includes('#!') ? shebangOf(head.toString()) : undefined;
}

function interpreterFile(at: Inspection, { argv: [interpreter], searched }: Shebang): string | undefined {
  if (isAbsolute(interpreter)) return interpreter;
  return searched ? firstExecutable(at, interpreter) : undefined;
}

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
