import { setTimeout as sleep } from 'node:timers/promises';
import { Client, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { attempt } from '../files/disk.ts';
import { messageOf } from '../messages/errors.ts';
import type { Exit, Launch } from '../process/job.ts';
import { processTree, signalAll } from '../process/kill-tree.ts';
import { cancelOnSignals, endWithThisProcess } from '../process/signals.ts';
import { startProgram } from '../process/start.ts';
import { newMark, supervise } from '../process/supervise.ts';

export type Outcome =
  | { kind: 'answered'; tools: number }
  | { kind: 'ended'; exit: Exit }
  | { kind: 'refused'; message: string };

const MAX_STDERR = 256 * 1024;
const MAX_PAGES = 100;
// For a server to end by itself once its input is closed, which is how a container is stopped.
const CLOSING_MS = 500;
const DRAIN_MS = 200;

/** Starts a server, asks for its tools, and ends all that it started. `stderr` may hold secrets. */
export async function handshake(launch: Launch, signal?: AbortSignal): Promise<Outcome & { stderr: string }> {
  const mark = newMark();
  const { child, exited } = startProgram(
    { ...launch, env: { ...launch.env, [mark]: '1' } },
    { stdin: 'pipe', stdout: 'pipe', stderr: 'pipe' },
  );
  const { pid, stdin, stdout } = child;
  if (pid === undefined) return { kind: 'ended', exit: { code: await exited }, stderr: '' };
  const release = endWithThisProcess(pid);
  const job = supervise({ pid, mark, exited }, launch.timeoutSeconds);
  const exit = cancelOnSignals(job, false);
  signal?.addEventListener('abort', () => job.cancel());
  if (signal?.aborted) job.cancel();

  let stderr = '';
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    stderr += chunk;
    // Whole lines go, since half of a secret could no longer be found.
    if (stderr.length > 2 * MAX_STDERR) stderr = stderr.slice(-MAX_STDERR).replace(/^[^\n]*/, '');
  });
  const drained = new Promise((resolve) => child.stderr?.once('close', resolve));
  stdin?.on('error', () => undefined);

  // The SDK's own stdio transport ends only the first process, and adds variables that the agent would not.
  const transport: Transport = {
    start() {
      const buffer = new ReadBuffer();
      stdout?.on('data', (chunk: Buffer) => {
        if (!attempt(() => [buffer.append(chunk)])) buffer.clear();
        // Agents pass over a line that is no message, such as a banner.
        for (let message; (message = attempt(() => buffer.readMessage())) !== null;)
          if (message) transport.onmessage?.(message);
      });
      return Promise.resolve();
    },
    send: (message) => Promise.resolve(void stdin?.write(serializeMessage(message))),
    close: () => Promise.resolve(transport.onclose?.()),
  };
  const outcome = await Promise.race([
    countTools(transport, launch.timeoutSeconds ?? Infinity).then(
      (tools): Outcome => ({ kind: 'answered', tools }),
      (error: unknown): Outcome => ({ kind: 'refused', message: messageOf(error) }),
    ),
    exit.then((ended): Outcome => ({ kind: 'ended', exit: ended })),
  ]);

  await transport.close();
  const tree = processTree(pid, mark);
  // Windows finds a tree only through its living root.
  if (process.platform !== 'win32') {
    stdin?.end();
    await Promise.race([exit, sleep(CLOSING_MS, undefined, { ref: false })]);
  }
  job.cancel();
  await exit;
  if (process.platform !== 'win32') signalAll([...tree, ...processTree(pid, mark)], 'SIGKILL');
  release();
  await Promise.race([drained, sleep(DRAIN_MS)]);
  for (const stream of [stdin, stdout, child.stderr]) stream?.destroy();
  return { ...outcome, stderr };
}

async function countTools(transport: Transport, seconds: number): Promise<number> {
  // The job's own limit comes first, and says more.
  const options = { timeout: Math.min((seconds + 10) * 1000, 2 ** 31 - 1) };
  const client = new Client({ name: 'skillbar', version: __VERSION__ });
  await client.connect(transport, options);
  let count = 0;
  let cursor: string | undefined;
  for (let page = 0; client.getServerCapabilities()?.tools && page < MAX_PAGES; page++) {
    const { tools, nextCursor } = await client.listTools(cursor ? { cursor } : undefined, options);
    count += tools.length;
    if (!(cursor = nextCursor)) break;
  }
  return count;
}
