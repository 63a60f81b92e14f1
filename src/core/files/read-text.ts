import { isUtf8 } from 'node:buffer';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'latin1';

export interface DecodedText {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

/** How many of these bytes are wanted as text, when not all. It is not asked of UTF-16. */
export type Cut = (bytes: Buffer) => number | undefined;

const MAX_BYTES = 8 * 1024 * 1024;
// Nearly every file fits, and a buffer for each of thousands keeps the collector busy.
const scratch = Buffer.allocUnsafeSlow(128 * 1024);

/**
 * Reads a regular file whole. Throws for anything else (`ENOTFILE`) and for a file of more than `maxBytes` (`EFBIG`),
 * as well as the system's own errors. Line ends are left as they are.
 */
export function readText(path: string, maxBytes: number = MAX_BYTES, cut?: Cut): DecodedText {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw failure('ENOTFILE', 'it is not a regular file');
    if (stats.size > maxBytes) {
      throw failure('EFBIG', `it has ${stats.size} bytes, and the limit is ${maxBytes}`);
    }
    const bytes = stats.size <= scratch.length ? scratch : Buffer.allocUnsafe(stats.size);
    let filled = 0;
    while (filled < stats.size) {
      const count = readSync(file, bytes, filled, stats.size - filled, null);
      if (count === 0) break;
      filled += count;
    }
    return decodeText(bytes.subarray(0, filled), cut);
  } finally {
    closeSync(file);
  }
}

/** UTF-8 or UTF-16, with or without a BOM. Anything else is read as Latin-1, which `encodeText` restores exactly. */
export function decodeText(input: Uint8Array, cut?: Cut): DecodedText {
  const bytes = Buffer.isBuffer(input) ? input : Buffer.from(input);
  const { 0: first, 1: second, 2: third } = bytes;
  if (first === 0xff && second === 0xfe) return utf16(bytes.subarray(2), 'utf-16le', true);
  if (first === 0xfe && second === 0xff) return utf16(bytes.subarray(2), 'utf-16be', true);
  // With no BOM, UTF-16 shows by the zero half of its first character.
  if (first && second === 0) return utf16(bytes, 'utf-16le', false);
  if (first === 0 && second) return utf16(bytes, 'utf-16be', false);

  const bom = first === 0xef && second === 0xbb && third === 0xbf;
  const body = bom ? bytes.subarray(3) : bytes;
  const encoding = isUtf8(body) ? 'utf-8' : 'latin1';
  return { text: body.toString(encoding, 0, cut?.(body)), encoding, bom };
}

export function encodeText({ text, encoding, bom }: DecodedText): Buffer {
  if (encoding === 'utf-8' || encoding === 'latin1') {
    return Buffer.concat([Buffer.from(bom ? '\ufeff' : ''), Buffer.from(text, encoding)]);
  }
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

function utf16(bytes: Buffer, encoding: 'utf-16le' | 'utf-16be', bom: boolean): DecodedText {
  const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
  const littleEndian = encoding === 'utf-16be' ? Buffer.from(whole).swap16() : whole;
  return { text: littleEndian.toString('utf16le'), encoding, bom };
}

function failure(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}
