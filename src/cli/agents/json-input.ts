import { read } from 'node:fs';

// `process.stdin` would load Node's streams and sockets, which takes a sixth as long as Node's whole start.

const CHUNK_BYTES = 256 * 1024;
const MAX_BYTES = 256 * 1024 * 1024;
const IDLE_MS = 2000;
const EARLY_TRIES = 3;

/** The JSON on stdin, also from a caller that leaves stdin open after it. Throws for anything else. */
export async function readJsonInput(): Promise<unknown> {
  // Node cannot exit while a read waits. The hook's line turns this end, too, into a success.
  const idle = setTimeout(() => process.kill(process.pid, 'SIGKILL'), IDLE_MS);
  const chunks: Buffer[] = [];
  const parsed = (): unknown => JSON.parse(Buffer.concat(chunks).toString().trim());
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let [bytes, tries] = [0, 0]; ;) {
      const length = await readChunk(buffer);
      if (length === 0) return parsed();
      idle.refresh();
      // The rest is still read, so that the agent's write does not fail.
      if ((bytes += length) <= MAX_BYTES) chunks.push(Buffer.from(buffer.subarray(0, length)));
      const mayBeWhole = buffer
        .toString('latin1', Math.max(0, length - 3), length)
        .trimEnd()
        .endsWith('}');
      try {
        if (mayBeWhole && tries++ < EARLY_TRIES) return parsed();
      } catch {
        // There is more to come.
      }
    }
  } finally {
    clearTimeout(idle);
  }
}

function readChunk(buffer: Buffer): Promise<number> {
  return new Promise((resolve) => {
    read(0, buffer, 0, buffer.length, null, (error, length) => {
      // A pipe that does not block has nothing yet. Windows tells the end of a pipe as an error.
      if (error?.code === 'EAGAIN') setTimeout(() => resolve(readChunk(buffer)), 1);
      else resolve(error ? 0 : length);
    });
  });
}
