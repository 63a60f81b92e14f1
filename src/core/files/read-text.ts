import { isUtf8 } from 'node:buffer';
import { closeSync, constants, fstatSync, readFileSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { openSync } from './witness.ts';

export interface DecodedText {
  /** Without its byte-order mark. Line ends are left as they are. */
  text: string;
  /** Every byte was text. A file that is not clean must be saved as UTF-8 by its owner, and is never edited. */
  clean: boolean;
  /** The encoding that its byte-order mark names. */
  bom?: 'utf-8' | 'utf-16le' | 'utf-16be';
}

const MAX_BYTES = 8 * 1024 * 1024;

/** Throws the system's errors, `ENOTFILE` for what is no regular file, and `EFBIG` past `maxBytes`. */
export function readBytes(path: string, maxBytes: number = MAX_BYTES): Buffer {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw failure('ENOTFILE', 'it is not a regular file');
    if (stats.size > maxBytes) {
      throw failure('EFBIG', `it has ${stats.size} bytes, and the limit is ${maxBytes}`);
    }
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}

export function readText(path: string, maxBytes?: number): DecodedText {
  return decodeText(readBytes(path, maxBytes));
}

/** The web standard's decode: what a byte-order mark says, else UTF-8. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const text = legacyHookDecode(bytes);
  // U+FFFD stands for a byte that was not text, unless the file itself spells it.
  const clean = !text.includes('\0') && (!text.includes('\ufffd') || isUtf8(bytes));
  return { text, clean, bom: getBOMEncoding(bytes) ?? undefined };
}

/** The bytes that a clean text was decoded from. */
export function encodeText({ text, bom }: Omit<DecodedText, 'clean'>): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, bom?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return bom === 'utf-16be' ? bytes.swap16() : bytes;
}

function failure(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}
