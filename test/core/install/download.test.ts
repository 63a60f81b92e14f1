import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { english } from '../../../src/core/messages/speaker.ts';
import { download, type DownloadOptions } from '../../../src/core/install/download/download.ts';
import { urlFault } from '../../../src/core/install/download/url-fault.ts';
import { recordChange } from '../../../src/core/install/journal/recording.ts';
import { scan } from '../../../src/core/scan.ts';
import type { DownloadTask } from '../../../src/core/install/plan.ts';
import { serve, sha256, tar, tarGz, zip, type Member } from '../../support/archives.ts';
import { makeHome } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';

const TOOL: Member = { path: 'v1/libexec/tool', text: '#!/bin/sh\necho works\n' };
const link = (path: string, linkpath: string): Member => ({ path, linkpath, type: 'SymbolicLink' });

async function setUp(
  body: Parameters<typeof serve>[0][string],
  task: Partial<DownloadTask> = {},
  options: Partial<DownloadOptions> = {},
) {
  const home = makeHome();
  // The journal lies elsewhere, so that it is not among the files.
  const context = await scan(makeHome().session());
  const change = { id: 'tool', name: 'tool', kind: 'tool' as const, skills: [], needs: [] };
  const url = `${await serve({ '/file': body })}/file`;
  const places = { target: join(home.dir, 'deep/tools/tool'), linkInto: join(home.dir, 'links') };
  return {
    home,
    run: () =>
      recordChange(context, change, (recording) =>
        download(
          recording,
          { kind: 'download', url, format: 'tar', stripComponents: 1, bins: ['tool'], ...places, ...task },
          { os: 'linux', env: {}, signal: new AbortController().signal, log: () => undefined, ...options },
        ),
      ),
    output: () => execFileSync(join(places.linkInto, 'tool'), { encoding: 'utf8' }),
    files: () => readdirSync(home.dir, { recursive: true, encoding: 'utf8' }).sort(),
  };
}

test.for<[DownloadTask['format'], Buffer]>([
  ['tar', tarGz([{ path: 'README', text: 'stripped' }, TOOL, link('v1/bin/tool', '../libexec/tool')])],
  ['zip', zip([TOOL, link('v1/bin/tool', '../libexec/tool')])],
  ['file', Buffer.from(TOOL.text!)],
])('a %s is checked, unpacked and linked, also a second time', async ([format, body]) => {
  const { run, output, files } = await setUp(body, { format, sha256: sha256(body) });
  await run();
  const first = files();
  await run();
  expect([output(), files()]).toEqual(['works\n', first]);
  expect(first.join()).not.toContain('.skillbar-download');
});

test('a tar.bz2 goes through bzip2', async (context) => {
  const packed = spawnSync('bzip2', { input: tar([TOOL]) });
  needs(context, packed.status === 0, 'bzip2');
  const { run, output } = await setUp(packed.stdout, { format: 'tar.bz2' }, { decompressor: 'bzip2' });
  await run();
  expect(output()).toBe('works\n');
});

test.for<[string, Parameters<typeof setUp>, RegExp]>([
  ['a wrong checksum', [tarGz([TOOL]), { sha256: '0'.repeat(64) }], /sha256 checksum does not match/],
  ['an entry with ..', [tarGz([TOOL, { path: 'v1/../../../../escaped' }])], /leads outside/],
  ['an absolute entry', [tarGz([TOOL, { path: '/escaped' }])], /leads outside/],
  ['a zip entry with ..', [zip([TOOL, { path: '../escaped' }]), { format: 'zip' }], /invalid relative path/],
  ['a link that climbs out', [tarGz([TOOL, link('v1/up', '../..')])], /leads outside/],
  ['an absolute link', [zip([TOOL, link('v1/up', '/')]), { format: 'zip' }], /leads outside/],
  ['a chain of links', [tarGz([TOOL, link('v1/here', '.'), link('v1/up', 'here/..')])], /leads outside/],
  ['an entry under a link', [tarGz([TOOL, link('v1/up', '..'), { path: 'v1/up/escaped' }])], /leads outside/],
  [
    'a hard link to outside',
    [tarGz([TOOL, { path: 'v1/x', type: 'Link', linkpath: '../../x' }])],
    /leads outside/,
  ],
  ['a FIFO', [tarGz([TOOL, { path: 'v1/x', type: 'FIFO' }])], /is not a file/],
  ['a cut archive', [tar([{ ...TOOL, text: 'x'.repeat(5000) }]).subarray(0, 2000)], /[Tt]runcated/],
  ['a page in place of an archive', ['<html>'.repeat(200)], /archive|checksum/i],
  ['no such command', [tarGz([{ path: 'v1/other', text: 'x' }])], /no file named tool/],
  ['a 404', [(_, response) => response.writeHead(404).end()], /404/],
  [
    'a body over the cap',
    [(_, response) => response.write(Buffer.alloc(5000)), {}, { maxBytes: 1000 }],
    /larger than/,
  ],
  ['a bomb', [tarGz([{ ...TOOL, text: 'x'.repeat(100_000) }]), {}, { maxBytes: 1000 }], /unpacks to more/],
  [
    'a dropped connection',
    [(_, response) => response.write('x', () => response.destroy())],
    /download failed/,
  ],
  [
    'a redirect to a file',
    [(_, response) => response.writeHead(302, { location: 'file:///x' }).end()],
    /not https/,
  ],
  [
    'a redirect loop',
    [(_, response) => response.writeHead(302, { location: '/file' }).end()],
    /more than 10/,
  ],
])('%s fails, and leaves nothing', async ([, scenario, message]) => {
  const { run, files } = await setUp(...scenario);
  const before = files();
  await expect(run()).rejects.toThrow(message);
  expect(files()).toEqual(before);
});

test('a download goes through the proxy that the variables name', async () => {
  const body = tarGz([TOOL]);
  const asked: unknown[] = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const head = `HTTP/1.1 200 OK\r\ncontent-length: ${body.length}\r\n\r\n`;
    socket.once('data', () => socket.end(Buffer.concat([Buffer.from(head), body])));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const { port } = proxy.address() as AddressInfo;
  // Another loopback address than the one that never goes through a proxy.
  const url = `http://127.0.0.2:${port}/file`;
  const { run, output } = await setUp('', { url }, { env: { HTTP_PROXY: `127.0.0.1:${port}` } });
  await run();
  expect([output(), asked]).toEqual(['works\n', [`127.0.0.2:${port}`]]);
});

test('a cancelled download leaves nothing', async () => {
  const stopper = new AbortController();
  const { run, files } = await setUp(
    (_, response) => response.write('x', () => stopper.abort()),
    {},
    { signal: stopper.signal },
  );
  await expect(run()).rejects.toThrow(/abort/);
  expect(files()).toEqual(['bin', 'skills']);
});

test('a failure after the move puts the old copy back', async () => {
  const { home, run } = await setUp(tarGz([TOOL]));
  home.write('deep/tools/tool/libexec/tool', 'old');
  home.write('links', 'a file where the folder should be');
  await expect(run()).rejects.toThrow(/ENOTDIR|EEXIST/);
  expect(home.read('deep/tools/tool/libexec/tool')).toBe('old');
});

test('the user’s own file of that name is kept', async () => {
  const { home, run, files } = await setUp(tarGz([TOOL]));
  home.write('links/tool', 'mine');
  await run();
  expect(home.read(files().find((file) => file.includes('before-skillbar'))!)).toBe('mine');
});

test.for<[string, boolean, string | undefined]>([
  ['https://example.com/a', false, undefined],
  ['http://example.com/a', true, undefined],
  ['http://example.com/a', false, 'is plain http, with no sha256 to check the file by'],
  ['https://me:pw@example.com/a', true, 'holds a user name or a password'],
  ['file:///a', true, 'is not https'],
])('the address %s (checksum: %s)', ([url, hasChecksum, fault]) => {
  expect(english(urlFault(url, hasChecksum))).toBe(fault);
});
