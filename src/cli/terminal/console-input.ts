import { fstatSync, openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { attempt } from '../../core/files/disk.ts';

/**
 * The packaged CLI is a windowed program run as Node. Windows gives it no console input, and Electron takes up only
 * the console's output. So where the output is a console and no input was redirected, its input is opened here.
 */
export function openConsoleInput(): void {
  const given = attempt(() => fstatSync(0));
  if (!process.stderr.isTTY || given?.isFIFO() || given?.isFile() || process.stdin.isTTY) return;
  // For writing too, or its mode could not be changed to hide a key as it is typed.
  const input = attempt(() => new ReadStream(openSync('\\\\.\\CONIN$', 'r+')));
  if (input) Object.defineProperty(process, 'stdin', { value: input });
}
