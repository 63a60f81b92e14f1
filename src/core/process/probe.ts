import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { attempt } from '../files/disk.ts';
import { messageOf } from '../messages/errors.ts';
import type { Launch } from './job.ts';
import { startJob } from './piped-job.ts';
import { StartError } from './start.ts';

/** With no `cwd` it runs in an empty folder of its own, where no project's settings or scripts can reach it. */
export type ProbeLaunch = Omit<Launch, 'cwd'> & { cwd?: string };

export interface ProbeResult {
  /** 127 when it could not be started, 128 plus its number when a signal ended it. */
  code: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  signal?: string;
  /** The system's code, such as `ENOENT`, when it could not be started. */
  startError?: string;
}

// A cold JVM or Python tool takes a second or two on a busy machine.
const DEFAULT_TIMEOUT_SECONDS = 5;
// Probes mostly wait, so more of them than there are cores may run.
const limit = pLimit(8);
const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;

/** Asks a program a question: stdin closed, output bounded, killed with its children when it hangs. Never throws. */
export function probe(launch: ProbeLaunch): Promise<ProbeResult> {
  return limit(async () => {
    const scratch = launch.cwd ? undefined : attempt(() => mkdtempSync(join(tmpdir(), 'skillbar-probe-')));
    try {
      // A full disk must not make every tool look broken. The root folder holds no project either.
      return await run({ ...launch, cwd: launch.cwd ?? scratch ?? '/' });
    } catch (error) {
      const startError = error instanceof StartError ? error.reason : 'EINVAL';
      return { code: 127, stdout: '', stderr: messageOf(error), timedOut: false, startError };
    } finally {
      // Windows keeps a folder busy for a moment after its process is killed.
      if (scratch) await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
    }
  });
}

async function run(launch: Launch): Promise<ProbeResult> {
  const [stdout, stderr] = [collector(), collector()];
  const { code, stopped } = await startJob(
    { ...launch, timeoutSeconds: launch.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS },
    { mode: 'disposable', onStdout: stdout.hear, onStderr: stderr.hear },
  ).exit;
  const signal = Object.entries(constants.signals).find(([, number]) => code === 128 + number)?.[0];
  return { code, stdout: stdout.text(), stderr: stderr.text(), timedOut: stopped === 'timeout', signal };
}

function collector(): { hear: (chunk: Buffer) => void; text: () => string } {
  const chunks: Buffer[] = [];
  let size = 0;
  return {
    hear(chunk) {
      if (size < MAX_OUTPUT_BYTES) chunks.push(chunk);
      size += chunk.length;
    },
    text: () => Buffer.concat(chunks).toString('utf8'),
  };
}
