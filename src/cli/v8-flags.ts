import { setFlagsFromString } from 'node:v8';

// V8 optimises as if the process would run for hours. In a command that lasts a second, that takes as much processor
// time as the work itself, and slows the work on a small machine. These are the flags of Node 20's V8 alone.
const BRIEF =
  '--no-turbo-inlining --interrupt-budget=250000 --semi-space-growth-factor=16 --no-regexp-peephole-optimization';
const USUAL =
  '--turbo-inlining --interrupt-budget=67584 --semi-space-growth-factor=2 --regexp-peephole-optimization';
const IS_KNOWN = process.versions.v8.startsWith('11.3.');

let depth = 0;

/** Loads code under the usual flags, since V8 refuses bytecode that was made under others, and then tunes V8. */
export function loadThenTune(load: () => void): void {
  if (depth++ === 0 && IS_KNOWN) setFlagsFromString(USUAL);
  try {
    load();
  } finally {
    if (--depth === 0 && IS_KNOWN) setFlagsFromString(BRIEF);
  }
}
