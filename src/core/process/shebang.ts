import { closeSync, constants, readSync } from 'node:fs';
import { extname } from 'node:path';
import { attempt } from '../files/disk.ts';
import { openSync } from '../files/witness.ts';
import type { Launch } from './job.ts';

export interface Shebang {
  /** The interpreter and its arguments, without `env` and its options. */
  argv: Launch['argv'];
  /** It goes through `env`, which searches the PATH for the interpreter. */
  searched: boolean;
  /** A Windows line end follows the interpreter's name, and the system takes it for a part of that name. */
  endsInCr: boolean;
  /** Several words follow `env` with no `-S`. Linux hands them over as one, and macOS one by one. */
  unsplit?: string;
}

const BY_EXTENSION: Record<string, Launch['argv']> = {
  '.js': ['node'],
  '.mjs': ['node'],
  '.cjs': ['node'],
  '.ts': ['node'],
  '.py': ['python3'],
  '.sh': ['bash'],
  '.bash': ['bash'],
  '.zsh': ['zsh'],
  '.rb': ['ruby'],
  '.pl': ['perl'],
  '.php': ['php'],
  '.ps1': ['pwsh', '-NoProfile', '-File'],
};

// macOS reads no more of the line than this, and Linux half as much.
const MAX_LINE = 512;
const SPLITS = /^(?:-[iv]*S|--split-string=)/;
const ENV_OPTION_WITH_VALUE = /^(?:-[a-z0]*[uCPa]|--unset|--chdir|--argv0)$/;

/** The `#!` line at the start of a text. */
export function shebangOf(text: string): Shebang | undefined {
  const [, line = '', cr] = /^\uFEFF?#!(.*)(\r)?/.exec(text.slice(0, MAX_LINE)) ?? [];
  const [first, ...words] = line.split(/[ \t]+/).filter(Boolean);
  if (!first) return undefined;
  const command = first.endsWith('/env') ? commandAfterEnv(words) : undefined;
  const argv = command ?? [first, ...words];
  return {
    argv,
    searched: command !== undefined,
    endsInCr: Boolean(cr) && line.endsWith(argv[0]) && argv.length === 1,
    unsplit: command && words.length > 1 && !SPLITS.test(words[0] ?? '') ? words.join(' ') : undefined,
  };
}

/** What runs a script: its `#!` line, else its name's ending. The script's path goes after it. */
export function interpreterOf(file: string, text: string): Launch['argv'] | undefined {
  return shebangOf(text)?.argv ?? BY_EXTENSION[extname(file).toLowerCase()];
}

/** A file's first bytes. None for what cannot be read, or is no regular file. */
export function readHead(file: string, bytes = MAX_LINE): Buffer {
  const read = (): Buffer => {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    try {
      const head = Buffer.allocUnsafe(bytes);
      return head.subarray(0, readSync(descriptor, head, 0, bytes, 0));
    } finally {
      closeSync(descriptor);
    }
  };
  return attempt(read) ?? Buffer.alloc(0);
}

function commandAfterEnv(written: string[]): Launch['argv'] | undefined {
  const words = written.map((word, at) => (at === 0 ? word.replace(SPLITS, '') : word));
  const at = words.findIndex(
    (word, index) => /^[^-=][^=]*$/.test(word) && !ENV_OPTION_WITH_VALUE.test(words[index - 1] ?? ''),
  );
  const program = words[at];
  // `env -S` has quoting and variables of its own, which only a run can settle.
  return program && !/["'$\\]/.test(program) ? [program, ...words.slice(at + 1)] : undefined;
}
