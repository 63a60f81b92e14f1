import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import type { IPty } from '@lydell/node-pty';
import { attempt } from '../files/disk.ts';

/** What node-pty's terminal has on Unix, beyond its declared type. */
interface UnixPty extends IPty {
  fd: number;
  setEncoding(encoding: 'latin1'): void;
  on(event: 'end', listener: () => void): void;
}

/**
 * Hears all of a terminal's output. Once the program has closed it, libuv takes the first short read for the end,
 * though a terminal gives only 4 KiB at a time. So the rest is read here.
 */
export function onAllOutput(pty: IPty, hear: (text: string) => void): void {
  if (process.platform === 'win32') return void pty.onData(hear);
  const terminal = pty as UnixPty;
  // One decoder for both ways of reading, since a character may lie across them.
  const decoder = new StringDecoder('utf8');
  terminal.setEncoding('latin1');
  terminal.onData((bytes) => hear(decoder.write(Buffer.from(bytes, 'latin1'))));
  terminal.on('end', () => {
    const buffer = Buffer.allocUnsafe(64 * 1024);
    const read = (): number => attempt(() => readSync(terminal.fd, buffer)) ?? 0;
    for (let size = read(); size > 0; size = read()) hear(decoder.write(buffer.subarray(0, size)));
  });
}
