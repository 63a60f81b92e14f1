import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { electronFor } from '../../src/cli/app/electron-runtime.ts';
import { killTree } from '../../src/core/process/kill-tree.ts';
import { sha256, zip } from '../support/archives.ts';
import { makeHome, ROOT } from '../support/home.ts';
import { isAlive } from '../support/is-alive.ts';
import { needs } from '../support/needs.ts';

const ZIP = zip([
  { path: 'electron', text: 'the runtime' },
  { path: 'version', text: '2.0.0' },
]);

async function mirror() {
  const asked: string[] = [];
  const server = createServer(({ url = '' }, response) => void (asked.push(url), response.end(ZIP)));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { asked, ELECTRON_MIRROR: `http://127.0.0.1:${(server.address() as { port: number }).port}` };
}

function withRuntime(context, script: string) {
  needs(context, process.platform === 'linux', 'Linux');
  const home = makeHome();
  home.tool('electron', script, 'runtime');
  const env = {
    DISPLAY: ':none',
    ELECTRON_OVERRIDE_DIST_PATH: join(home.dir, 'runtime'),
    ELECTRON_RUN_AS_NODE: '1',
  };
  return { ...home, app: (...args: string[]) => home.cli(['app', ...args], { env }) };
}

test('Electron is downloaded once, and takes the place of an older one', async () => {
  const [home, { asked, ELECTRON_MIRROR }] = [makeHome(), await mirror()];
  const older = home.write('.skillbar/data/electron/electron', '');
  home.write('.skillbar/data/electron/version', '1.0.0');
  const session = home.session({ env: { ...home.env, ELECTRON_MIRROR }, host: { os: 'linux' } });
  const name = `electron-v2.0.0-linux-${process.arch}.zip`;
  const release = { version: '2.0.0', checksums: { [name]: sha256(ZIP) } };
  const file = await electronFor(session, release);
  expect(home.read(file)).toBe('the runtime');
  expect(await electronFor(session, release)).toBe(file);
  expect(asked).toEqual([`/v2.0.0/${name}`]);
  expect([file, readdirSync(join(home.dir, '.skillbar/data'))]).toEqual([older, ['electron']]);
});

test("an archive that is not Electron's own is refused, and --offline asks for none", async () => {
  const [home, { asked, ELECTRON_MIRROR }] = [makeHome(), await mirror()];
  const env = { DISPLAY: ':none', ELECTRON_MIRROR };
  expect((await home.cli(['app', '--offline'], { env })).stderr).toContain('--offline');
  expect(asked).toEqual([]);

  const { exitCode, stderr } = await home.cli(['app'], { env });
  const checksums = JSON.parse(readFileSync(join(ROOT, 'node_modules/electron/checksums.json'), 'utf8'));
  expect(exitCode).toBe(1);
  expect(stderr).toContain('ERR_NO_ELECTRON');
  expect(stderr).toContain(checksums[asked[0].split('/')[2]]);
  expect(readdirSync(home.dir, { recursive: true }).filter((path) => path.includes('electron'))).toEqual([]);
});

test('the app outlives the command, and is not run as Node', async (context) => {
  const home = withRuntime(context, 'echo "$1 [$ELECTRON_RUN_AS_NODE]"; exec sleep 300');
  const { pid, log } = JSON.parse((await home.app('--json')).stdout);
  onTestFinished(() => killTree(pid));
  expect(isAlive(String(pid))).toBe(true);
  expect(home.read(log)).toBe(`${ROOT} []\n`);
});

test.for([
  'error while loading shared libraries: libnss3.so',
  '[7:1230/054205.552082:ERROR:ui/ozone/platform/x11/ozone_platform_x11.cc:256] Missing X server',
])('an Electron that ends at once is a failure, with its cause: %s', async (cause, context) => {
  const harmless = '[7:1230/054205.274647:ERROR:dbus/bus.cc:405] Failed to connect to the bus';
  const home = withRuntime(context, `printf '%s\\n' '${harmless}' '${cause}' >&2; exit 127`);
  const { exitCode, stderr } = await home.app();
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`ERR_START_FAILED: The app ended at once, with code 127. ${cause}\n`);
  expect(stderr).toMatch(/ERR_START_FAILED: .*\n.*app-start\.log/);
});
