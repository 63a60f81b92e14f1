import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { codeOf, messageOf } from '../messages/errors.ts';
import { attempt } from '../files/disk.ts';
import type { Launch } from './job.ts';
import { killTree, signalAll } from './kill-tree.ts';

/** With no `cwd` it runs in an empty folder of its own, where no project's settings or scripts can reach it. */
export type ProbeLaunch = Omit<Launch, 'cwd'> & { cwd?: string };

export interface ProbeResult {
  /** 127 when it could not be started, 128 when a signal ended it. */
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
// How long output may still arrive after the exit, when a background child holds the pipes open.
const LINGER_MS = 100;

const running = new Set<number>();

/** Asks a program a question: stdin closed, output bounded, killed with its children when it hangs. Never throws. */
export function probe(launch: ProbeLaunch): Promise<ProbeResult> {
  return limit(async () => {
    const scratch = launch.cwd ? undefined : attempt(() => mkdtempSync(join(tmpdir(), 'skillbar-probe-')));
    try {
      // A full disk must not make every tool look broken. The root folder holds no project either.
      return await run({ ...launch, cwd: launch.cwd ?? scratch ?? '/' });
    } catch (error) {
      return notStarted(error);
    } finally {
      // Windows keeps a folder busy for a moment after its process is killed.
      if (scratch) await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
    }
  });
}

function run(launch: Launch): Promise<ProbeResult> {
  const [file, ...args] = launch.argv;
  const isBatch = process.platform === 'win32' && /\.(cmd|bat)$/i.test(file);
  // Node starts a batch file only through cmd.exe, which joins the words as they are.
  const quoted = (word: string): string => (isBatch ? `"${word.replace(/["%\r\n]/g, '')}"` : word);
  const child = spawn(quoted(file), args.map(quoted), {
    cwd: launch.cwd,
    env: launch.env,
    stdio: ['ignore', 'pipe', 'pipe'],
    // A session of its own: no terminal to prompt on, and one group to kill.
    detached: process.platform !== 'win32',
    shell: isBatch,
    windowsHide: true,
  });
  const { pid } = child;
  if (pid === undefined) return new Promise((resolve) => child.on('error', (e) => resolve(notStarted(e))));

  const stdout = collect(child.stdout);
  const stderr = collect(child.stderr);
  track(pid);
  return new Promise((resolve) => {
    const finish = (timedOut: boolean): void => {
      clearTimeout(timer);
      child.removeAllListeners('close').removeAllListeners('exit').unref();
      child.stdout.destroy();
      child.stderr.destroy();
      untrack(pid);
      const signal = child.signalCode ?? undefined;
      resolve({ code: child.exitCode ?? 128, stdout: stdout(), stderr: stderr(), timedOut, signal });
    };
    // Through setImmediate, so that an answer that came while this thread was busy is read first.
    const soon = (milliseconds: number, action: () => void): NodeJS.Timeout => {
      const own = setTimeout(
        () => setImmediate(() => own === timer && running.has(pid) && action()),
        milliseconds,
      );
      return own;
    };
    let timer = soon((launch.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000, () => {
      killTree(pid);
      finish(true);
    });
    child.on('close', () => finish(false));
    child.on('exit', () => {
      clearTimeout(timer);
      timer = soon(LINGER_MS, () => {
        killTree(pid);
        finish(false);
      });
    });
  });
}

function collect(stream: NodeJS.ReadableStream): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) chunks.push(chunk);
    size += chunk.length;
  });
  return () => Buffer.concat(chunks).toString('utf8');
}

function notStarted(error: unknown): ProbeResult {
  return {
    code: 127,
    stdout: '',
    stderr: messageOf(error),
    timedOut: false,
    startError: codeOf(error) ?? 'EINVAL',
  };
}

// Probes are outside the terminal's group, so Ctrl-C would leave a hanging one behind.
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function track(pid: number): void {
  if (running.add(pid).size > 1) return;
  process.on('exit', killAll);
  // First, so that other listeners, which also end the process only when alone, find this one gone.
  for (const signal of SIGNALS) process.prependListener(signal, endBySignal);
}

function untrack(pid: number): void {
  running.delete(pid);
  if (running.size > 0) return;
  process.off('exit', killAll);
  for (const signal of SIGNALS) process.off(signal, endBySignal);
}

function killAll(): void {
  signalAll([...running], 'SIGKILL');
}

function endBySignal(signal: NodeJS.Signals): void {
  killAll();
  process.off(signal, endBySignal);
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
