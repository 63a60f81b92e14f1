import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { EnvHttpProxyAgent, fetch, type Dispatcher, type Response } from 'undici';
import type { Env } from '../../host/host.ts';
import { messageOf } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { failure } from '../failure.ts';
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
    () => stopper.abort(failure(msg('install.stalled', { seconds: STALL_SECONDS }))),
    STALL_SECONDS * 1000,
  );
  const dispatcher = dispatcherFor(transfer.env);
  const output = await open(file, 'wx', 0o644);
  try {
    signal.throwIfAborted();
    const response = await follow(transfer, dispatcher, stopper.signal);
    const tooLarge = failure(msg('install.tooLarge', { limit: megabytes(maxBytes) }));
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
    if (size === 0) throw failure(msg('install.emptyFile'));
    const actual = hash.digest('hex');
    if (sha256 && actual !== sha256) throw failure(msg('install.checksum', { sha256, actual }));
    transfer.log(`Got ${size} bytes${sha256 ? ', and the sha256 matches' : ` with sha256 ${actual}`}`);
  } catch (error) {
    // fetch says only "fetch failed" or "terminated", and keeps the reason in `cause`.
    if (!(error instanceof TypeError) || !error.cause) throw error;
    throw failure(msg('install.downloadFailed', { cause: messageOf(error.cause) || error.message }));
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
      throw failure(msg('install.serverAnswered', { status: `${response.status} ${response.statusText}` }));
    const next = new URL(location, address).href;
    const isDowngrade = address.startsWith('https:') && !next.startsWith('https:') && !sha256;
    const fault = isDowngrade ? msg('install.urlNotHttps') : urlFault(next, sha256 !== undefined);
    if (fault) throw failure(msg('install.badRedirect', { fault }));
    address = next;
  }
  throw failure(msg('install.manyRedirects', { most: MAX_REDIRECTS }));
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20)} MB`;
}
