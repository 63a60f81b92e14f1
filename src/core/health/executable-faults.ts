import { closeSync, constants, openSync, readlinkSync, readSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { attempt, statOf } from '../files/disk.ts';
import { isExecutable } from '../host/find-executable.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { binaryFault } from './binary-faults.ts';
import { firstExecutable } from './copies.ts';
import type { Inspection, Survey } from './inspection.ts';

export interface Fault {
  reason: string;
  advice?: string;
}

// Enough for a `#!` line, a shim's text, and an ELF file's program headers with its loader's name.
const HEAD_BYTES = 4096;
// Linux follows no more interpreters than this.
const MAX_INTERPRETERS = 4;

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
    return { reason: target ? `${file} is a dangling symlink: ${target} is gone` : `${file} does not exist` };
  }
  if (!stats.isFile()) return { reason: `${file} is not a regular file` };
  if (stats.size === 0) return { reason: `${file} is an empty file, as a failed download leaves` };
  if (!isExecutable(file, host)) {
    return {
      reason: `${file} is not executable: it has no execute permission`,
      advice: `Run \`chmod +x ${shellWord(file)}\`.`,
    };
  }
  const head = headOf(at, file);
  if (/^\s*(<(!doctype|html|\?xml)|(404:? )?not found\s*$)/i.test(head.toString('latin1', 0, 64))) {
    return { reason: `${file} is a web page, as a failed download leaves` };
  }
  if (host.os === 'win32') return undefined;

  const shebang = shebangOf(head);
  if (!shebang) {
    const fault = depth === 0 && binaryFault(head, stats.size, host);
    return fault ? { reason: `${file} ${fault}` } : undefined;
  }
  const shown = oneLine(shebang.interpreter, 200);
  if (shebang.interpreter.endsWith('\r')) {
    return {
      reason: `${file} has Windows line ends (CRLF), so the system looks for the interpreter "${shown}\\r"`,
      advice: `Convert it with \`dos2unix ${shellWord(file)}\`.`,
    };
  }
  const interpreter = interpreterFile(at, shebang);
  if (!interpreter || !statOf(interpreter)) {
    return {
      reason: `${file} needs the interpreter ${shown}, which ${interpreter ? 'is gone' : 'is not on PATH'}`,
    };
  }
  if (depth >= MAX_INTERPRETERS) return { reason: `${file} has interpreters that lead in a circle` };
  const fault = executableFault(at, interpreter, depth + 1);
  return (
    fault && (depth > 0 ? fault : { ...fault, reason: `${file} has a broken interpreter: ${fault.reason}` })
  );
}

/** The programs that the system starts in order to run this one. */
export function interpretersOf(at: Inspection, file: string, depth = 0): string[] {
  const shebang = depth < MAX_INTERPRETERS ? shebangOf(headOf(at, file)) : undefined;
  const interpreter = shebang && interpreterFile(at, shebang);
  return interpreter ? [interpreter, ...interpretersOf(at, interpreter, depth + 1)] : [];
}

/** Empty for a file that may be run but not read. */
export function headOf({ once }: Survey, file: string): Buffer {
  const read = (): Buffer => {
    const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    try {
      const bytes = Buffer.allocUnsafe(HEAD_BYTES);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, HEAD_BYTES, 0));
    } finally {
      closeSync(descriptor);
    }
  };
  return once(`head ${file}`, () => attempt(read) ?? Buffer.alloc(0));
}

interface Shebang {
  interpreter: string;
  /** It goes through `env`, which searches the PATH. */
  searched: boolean;
}

function shebangOf(head: Buffer): Shebang | undefined {
  const line = /^#![ \t]*([^\n]*)/.exec(head.toString('utf8', 0, 512))?.[1];
  const [first, ...words] = line?.split(/[ \t]+/).filter(Boolean) ?? [];
  if (!first) return undefined;
  if (!first.endsWith('/env')) return { interpreter: first, searched: false };
  const program = words
    .map((word) => word.replace(/^-S/, ''))
    .find((word, index) => /^[^-=][^=]*$/.test(word) && !/^-[uCP]$/.test(words[index - 1] ?? ''));
  // `env -S` has quoting and variables of its own, which only a run can settle.
  return program && !/["'$\\]/.test(program)
    ? { interpreter: program, searched: true }
    : { interpreter: first, searched: false };
}

function interpreterFile(at: Inspection, { interpreter, searched }: Shebang): string | undefined {
  if (isAbsolute(interpreter)) return interpreter;
  return searched ? firstExecutable(at, interpreter) : undefined;
}
