import { closeSync, openSync, readSync } from 'node:fs';
import { statOf } from '../files/disk.ts';

const HEAD_BYTES = 128 * 1024;

/** The start of a text file. Empty for a binary, and for what cannot be read. */
export function readHead(file: string): string {
  if (!statOf(file)?.isFile()) return '';
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const buffer = Buffer.allocUnsafe(HEAD_BYTES);
    const head = buffer.subarray(0, readSync(descriptor, buffer));
    return head.includes(0) ? '' : head.toString('utf8');
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The interpreter and its arguments. For `#!/usr/bin/env python3` that is a name to look up. */
export function shebangOf(text: string): [string, ...string[]] | undefined {
  const words = /^\uFEFF?#![ \t]*(\S.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  const start = words[0]?.endsWith('/env')
    ? words.findIndex((word, index) => index > 0 && !/^-|=/.test(word))
    : 0;
  const interpreter = words[start];
  return interpreter === undefined ? undefined : [interpreter, ...words.slice(start + 1)];
}
