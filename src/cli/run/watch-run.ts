import { fstatSync } from 'node:fs';
import { startJob } from '../../core/process/piped-job.ts';
import type { Exit, Launch } from '../../core/process/job.ts';
import { ownsTerminal, runInTerminal } from './run-in-terminal.ts';

export interface Watched {
  exit: Exit;
  /** The end of what it printed where errors go. */
  tail: string;
}

export interface Captured extends Watched {
  stdout: string;
  stderr: string;
  truncated: boolean;
}

const TAIL_CHARACTERS = 64 * 1024;
const MAX_CAPTURED_BYTES = 16 * 1024 * 1024;

/** Runs the program with its output as it would be anyway, and reads along where errors go. */
export async function watchRun(launch: Launch): Promise<Watched> {
  let tail = '';
  const hear = (chunk: Buffer | string): void =>
    void (tail = (tail + chunk.toString()).slice(-TAIL_CHARACTERS));
  if (ownsTerminal()) {
    const exit = await runInTerminal(launch, hear);
    return { exit, tail };
  }

  const relay = (chunk: Buffer): void => {
    hear(chunk);
    process.stderr.write(chunk);
  };
  // Under 2>&1 both pass through here, or they would lose their order.
  const exit = await startJob(launch, {
    mode: 'attached',
    onStderr: relay,
    onStdout: isOneFile(1, 2) ? relay : undefined,
  }).exit;
  return { exit, tail };
}

/** For `--json`. */
export async function captureRun(launch: Launch): Promise<Captured> {
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const sizes = { stdout: 0, stderr: 0 };
  const collect = (stream: keyof typeof chunks) => (chunk: Buffer) => {
    if (sizes[stream] < MAX_CAPTURED_BYTES)
      chunks[stream].push(chunk.subarray(0, MAX_CAPTURED_BYTES - sizes[stream]));
    sizes[stream] += chunk.length;
  };
  const exit = await startJob(launch, {
    mode: 'attached',
    onStdout: collect('stdout'),
    onStderr: collect('stderr'),
  }).exit;
  const stdout = Buffer.concat(chunks.stdout).toString();
  const stderr = Buffer.concat(chunks.stderr).toString();
  const truncated = Math.max(sizes.stdout, sizes.stderr) > MAX_CAPTURED_BYTES;
  return { exit, stdout, stderr, truncated, tail: stderr.slice(-TAIL_CHARACTERS) };
}

function isOneFile(first: number, second: number): boolean {
  const [a, b] = [fstatSync(first), fstatSync(second)];
  return a.ino !== 0 && a.dev === b.dev && a.ino === b.ino;
}
