import { fstatSync, openSync } from 'node:fs';
import { isatty, ReadStream, WriteStream } from 'node:tty';
import { attempt } from '../../core/files/disk.ts';

/**
 * The packaged CLI is a windowed program run as Node, to which Windows gives no console input. So unless its input
 * is redirected, or nobody would see the question, the console is opened by name.
 */
export function openConsoleInput(): void {
  const isSeen = isatty(2) || !(isRedirected(1) || isRedirected(2));
  if (isatty(0) || isRedirected(0) || !isSeen) return;
  // Each for reading and writing, without which Node takes it for no terminal.
  attempt(() => {
    Object.defineProperty(process, 'stdin', { value: new ReadStream(openSync('\\\\.\\CONIN$', 'r+')) });
    if (!isatty(2))
      Object.defineProperty(process, 'stderr', { value: new WriteStream(openSync('\\\\.\\CONOUT$', 'r+')) });
  });
}

function isRedirected(descriptor: number): boolean {
  return attempt(() => fstatSync(descriptor).isCharacterDevice()) === false;
}
