import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { askSystem } from './start.ts';

export type Listener = (chunk: Buffer) => void;

/** Takes what a child writes on one or both of its outputs. */
export interface Tap {
  stdio: number | 'pipe';
  /** After the spawn, with the stream that Node made for `stdio`, if any. */
  attach(stream: Readable | null): void;
  /** Settles when the output has ended, or with `held` when it has gone quiet and a background process holds it open. */
  close(): Promise<'ended' | 'held'>;
}

const QUIET_MS = 100;
// What an ended program left in the pipe is read well within this; more comes from a process that it left running.
const MAX_QUIET_CHECKS = 10;

export function openTap(listener: Listener, wantsRealPipe: boolean): Tap {
  const pipe = wantsRealPipe ? realPipe() : undefined;
  const streams: Readable[] = [];
  let heard = false;
  return {
    stdio: pipe?.write ?? 'pipe',
    attach(stream) {
      if (pipe && streams.length > 0) return;
      if (pipe) closeSync(pipe.write);
      const source = pipe ? new Socket({ fd: pipe.read, writable: false }) : stream;
      if (!source) return;
      streams.push(source);
      source.on('data', (chunk: Buffer) => {
        heard = true;
        listener(chunk);
      });
    },
    async close() {
      const open = streams.filter((stream) => !stream.closed);
      const ended = Promise.all(open.map((stream) => new Promise((done) => stream.once('close', done))));
      for (let checks = 0; checks < MAX_QUIET_CHECKS; checks++) {
        heard = false;
        // Through setImmediate, so that what came while this thread was busy is read first.
        const pause = sleep(QUIET_MS, undefined, { ref: false }).then(() => nextTurn());
        if (await Promise.race([ended, pause])) return 'ended';
        if (!heard) break;
      }
      for (const stream of open) stream.destroy();
      return 'held';
    },
  };
}

// Node's own pipes are sockets, and on Linux `echo > /dev/stderr` fails on a socket.
function realPipe(): { read: number; write: number } | undefined {
  if (process.platform !== 'linux') return undefined;
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), 'skillbar-pipe-'));
    const path = join(folder, 'pipe');
    askSystem('mkfifo', path);
    const read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { read, write: openSync(path, constants.O_WRONLY) };
  } catch {
    return undefined;
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
