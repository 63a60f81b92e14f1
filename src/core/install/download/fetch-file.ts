import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { EnvHttpProxyAgent, fetch, type Dispatcher, type Response } from 'undici';
import { messageOf } from '../../messages/errors.ts';
import type { Env } from '../../host/host.ts';
import { urlFault } from './url-fault.ts';

interface Transfer {
  url: string;
  sha256?: string;
  maxBytes: number;
  /** For the proxy variables. */
  env: Env;
  signal: AbortSignal;
  log(text: string): void;
}

const MAX_REDIRECTS = 10;
const STALL_SECONDS = 60;
const PROGRESS_BYTES = 10 * 2 ** 20;

/** Saves an address to a file, and throws unless it is within the cap and has the checksum. */
export async function fetchFile(file: string, transfer: Transfer): Promise<void> {
  const { sha256, maxBytes, signal } = transfer;
  const stopper = new AbortController();
  const stop = (): void => stopper.abort(signal.reason);
  signal.addEventListener('abort', stop);
  const stall = setTimeout(
    () => stopper.abort(new Error(`Nothing arrived for ${STALL_SECONDS} seconds.`)),
    STALL_SECONDS * 1000,
  );
  const dispatcher = dispatcherFor(transfer.env);
  const output = await open(file, 'wx', 0o644);
  try {
    signal.throwIfAborted();
    const response = await follow(transfer, dispatcher, stopper.signal);
    const tooLarge = new Error(`The file is larger than the limit of ${megabytes(maxBytes)}.`);
    if (Number(response.headers.get('content-length')) > maxBytes) throw tooLarge;

    const hash = createHash('sha256');
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      stall.refresh();
      if ((size % PROGRESS_BYTES) + chunk.length >= PROGRESS_BYTES)
        transfer.log(`${megabytes(size + chunk.length)} so far`);
      size += chunk.length;
      if (size > maxBytes) throw tooLarge;
      hash.update(chunk);
      await output.appendFile(chunk);
    }
    if (size === 0) throw new Error('The file is empty.');
    const actual = hash.digest('hex');
    if (sha256 && actual !== sha256)
      throw new Error(`The sha256 checksum does not match: expected ${sha256}, got ${actual}.`);
    transfer.log(`Got ${size} bytes${sha256 ? ', and the sha256 matches' : ` with sha256 ${actual}`}`);
  } catch (error) {
    // fetch says only "fetch failed" or "terminated", and keeps the reason in `cause`.
    if (!(error instanceof TypeError) || !error.cause) throw error;
    throw new Error(`The download failed: ${messageOf(error.cause) || error.message}.`, { cause: error });
  } finally {
    clearTimeout(stall);
    signal.removeEventListener('abort', stop);
    stopper.abort();
    await Promise.all([output.close(), dispatcher.destroy()]);
  }
}

// Node's own fetch knows nothing of proxies.
function dispatcherFor(env: Env): Dispatcher {
  const variable = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? '';
  const proxy = (name: string): string => variable(name).replace(/^(?!\w+:\/\/)(?=.)/, 'http://');
  const noProxy = variable('no_proxy') === '*' ? '*' : `${variable('no_proxy')},localhost,127.0.0.1`;
  return new EnvHttpProxyAgent({ httpProxy: proxy('http_proxy'), httpsProxy: proxy('https_proxy'), noProxy });
}

// By hand, since each address on the way must pass the test that the first one did.
async function follow(
  { url, sha256 }: Transfer,
  dispatcher: Dispatcher,
  signal: AbortSignal,
): Promise<Response> {
  let address = url;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await fetch(address, {
      redirect: 'manual',
      dispatcher,
      signal,
      headers: { 'accept-encoding': 'identity' },
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location || response.status >= 400)
      throw new Error(`The server answered ${response.status} ${response.statusText}.`);
    const next = new URL(location, address).href;
    const isDowngrade = address.startsWith('https:') && !next.startsWith('https:') && !sha256;
    const fault = isDowngrade ? 'is not https' : urlFault(next, sha256 !== undefined);
    if (fault) throw new Error(`The server redirects to an address that ${fault}.`);
    address = next;
  }
  throw new Error(`The server redirects more than ${MAX_REDIRECTS} times.`);
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20)} MB`;
}
