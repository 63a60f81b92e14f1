import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { onTestFinished } from 'vitest';
import type { makeHome } from './home.ts';

/**
 * Makes a package with one command of its name and serves it on loopback. The home gets the real node and npm,
 * set to that server and to install into its `bin`.
 */
export async function serveNpmPackage(home: ReturnType<typeof makeHome>, name: string) {
  const manifest = { name, version: '1.0.0', bin: { [name]: 'cli.js' } };
  home.write('registry/package/package.json', JSON.stringify(manifest));
  home.write('registry/package/index.js', `module.exports = 'from ${name}';\n`);
  home.write('registry/package/cli.js', `#!/usr/bin/env node\nconsole.log('${name} 1.0.0');\n`, 0o755);
  const tarball = join(home.dir, 'registry/package.tgz');
  await create({ gzip: true, cwd: dirname(tarball), file: tarball }, ['package']);

  const server = createServer(({ url, headers }, response) => {
    const dist = { tarball: `http://${headers.host}/package.tgz` };
    const index = { name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': { ...manifest, dist } } };
    if (url === '/package.tgz') response.end(readFileSync(tarball));
    else if (url === `/${name}`) response.end(JSON.stringify(index));
    else response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());

  home.linkNode();
  symlinkSync(join(dirname(process.execPath), 'npm'), join(home.bin, 'npm'));
  const registry = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  home.write(
    '.npmrc',
    `registry=${registry}\nprefix=${home.dir}\naudit=false\nfund=false\nupdate-notifier=false\n`,
  );
  return registry;
}
