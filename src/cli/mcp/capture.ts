import { StringDecoder } from 'node:string_decoder';
import type { Exit, Launch } from '../../core/process/job.ts';
import { startJob } from '../../core/process/piped-job.ts';

// Of each stream, this many characters are kept from the start and as many from the end.
const KEPT = 8000;

/** Runs a program with no input, and keeps a bounded part of its output. Its whole tree ends with it. */
export async function capture(
  launch: Launch,
  signal: AbortSignal,
): Promise<{ exit: Exit; stdout: string; stderr: string }> {
  signal.throwIfAborted();
  const [stdout, stderr] = [keepEnds(), keepEnds()];
  const job = startJob(launch, { mode: 'disposable', onStdout: stdout.hear, onStderr: stderr.hear });
  const cancel = (): void => job.cancel();
  signal.addEventListener('abort', cancel);
  const exit = await job.exit.finally(() => signal.removeEventListener('abort', cancel));
  return { exit, stdout: stdout.text(), stderr: stderr.text() };
}

function keepEnds(): { hear: (chunk: Buffer) => void; text: () => string } {
  const decoder = new StringDecoder();
  let head = '';
  let tail = '';
  let total = 0;
  return {
    hear(chunk) {
      const text = decoder.write(chunk);
      const room = KEPT - head.length;
      head += text.slice(0, room);
      tail = (tail + text.slice(room)).slice(-KEPT);
      total += text.length;
    },
    text() {
      const dropped = total - head.length - tail.length;
      return dropped > 0 ? `${head}\n[${dropped} characters left out]\n${tail}` : head + tail;
    },
  };
}
