import { createHash } from 'node:crypto';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { crc32, gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { onTestFinished } from 'vitest';

export interface Member {
  path: string;
  text?: string;
  type?: HeaderData['type'];
  linkpath?: string;
}

/** Written by hand, since an archiver would refuse the members that the tests need. */
export function tar(members: Member[]) {
  const blocks = members.flatMap(({ text = '', type = 'File', ...rest }) => {
    const header = Buffer.alloc(512);
    const size = Buffer.byteLength(text);
    new Header({ ...rest, type, size, mode: 0o755, mtime: new Date(0) }).encode(header);
    return [header, Buffer.from(text), Buffer.alloc((512 - (size % 512)) % 512)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export function tarGz(members: Member[]) {
  return gzipSync(tar(members));
}

export function zip(members: Member[]) {
  const fields = (...pairs: [bytes: number, value: number][]) =>
    Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes)));
  const [files, directory] = [[] as Buffer[], [] as Buffer[]];
  for (const { path, text = '', linkpath } of members) {
    const [name, data] = [Buffer.from(path), Buffer.from(linkpath ?? text)];
    const shared = fields(
      [2, 20],
      [2, 0],
      [2, 0],
      [4, 0x210000],
      [4, crc32(data)],
      [4, data.length],
      [4, data.length],
      [2, name.length],
      [2, 0],
    );
    const mode = (linkpath ? 0o120777 : 0o100644) * 0x10000;
    const place = fields([2, 0], [2, 0], [2, 0], [4, mode], [4, Buffer.concat(files).length]);
    directory.push(fields([4, 0x02014b50], [2, 0x0314]), shared, place, name);
    files.push(fields([4, 0x04034b50]), shared, name, data);
  }
  const [body, index] = [Buffer.concat(files), Buffer.concat(directory)];
  const count = members.length;
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, index.length],
    [4, body.length],
    [2, 0],
  );
  return Buffer.concat([body, index, end]);
}

export function sha256(bytes: Buffer) {
  return createHash('sha256').update(bytes).digest('hex');
}

/** A loopback server for one test. Returns its address. */
export async function serve(routes: Record<string, Buffer | string | RequestListener>) {
  const server = createServer((request, response) => {
    const route = routes[request.url ?? ''];
    if (typeof route === 'function') route(request, response);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A Python wheel with one module, whose `main` is also a command of the package's name. */
export function wheel(name: string, version: string, code: string, requires: string[] = []) {
  const module = name.replaceAll('-', '_');
  const info = `${module}-${version}.dist-info`;
  const fields = [
    `Name: ${name}`,
    `Version: ${version}`,
    ...requires.map((each) => `Requires-Dist: ${each}`),
  ];
  const bytes = zip([
    { path: `${module}.py`, text: code },
    { path: `${info}/METADATA`, text: `Metadata-Version: 2.1\n${fields.join('\n')}\n` },
    { path: `${info}/WHEEL`, text: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' },
    { path: `${info}/entry_points.txt`, text: `[console_scripts]\n${name} = ${module}:main\n` },
    { path: `${info}/RECORD` },
  ]);
  return [`wheels/${module}-${version}-py3-none-any.whl`, bytes] as const;
}
