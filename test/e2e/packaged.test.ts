import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { chromium } from 'playwright';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ROOT_FLAGS } from '../../scripts/electron-runtime.mjs';
import { killTree } from '../../src/core/process/kill-tree.ts';
import { appEnv, makeAppHome, needsElectron } from '../support/app.ts';
import { requires, ROOT } from '../support/home.ts';
import { needs, sharedFile } from '../support/needs.ts';

const SLOW = { timeout: 600_000 };
const NEWER = '#!/bin/sh\n# the next version\n';

/** The feed that the package is built with. It offers version 99. */
const feed = { asked: [] as { path: string; id: unknown }[], served: NEWER };
const server = createServer(({ url = '', headers }, response) => {
  const path = url.replace(/\?.*/, '');
  feed.asked.push({ path, id: headers['x-user-staging-id'] });
  const files = [{ url: 'next.AppImage', sha512: createHash('sha512').update(NEWER).digest('base64') }];
  response.end(path.endsWith('.yml') ? JSON.stringify({ version: '99.0.0', files }) : feed.served);
});

let folder: string | undefined;
let built: Promise<string> | undefined;
afterAll(() => {
  server.close();
  if (folder) rmSync(folder, { recursive: true, force: true });
});

/** The executable of the one package that these tests share. */
function needsPackage(context) {
  needs(
    context,
    process.platform === 'linux' && process.env.SKILLBAR_TEST_PACKAGES,
    'Linux and SKILLBAR_TEST_PACKAGES=1',
  );
  needsElectron(context);
  return (built ??= build());
}

async function build() {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const env = { SKILLBAR_UPDATE_URL: `http://127.0.0.1:${(server.address() as { port: number }).port}` };
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'skillbar-package-')));
  const output = join(folder, 'the dist');
  await execa(
    process.execPath,
    [join(ROOT, 'scripts/package.mjs'), '--dir', `-c.directories.output=${output}`],
    { env },
  );
  return join(output, readdirSync(output).find((name) => name.endsWith('-unpacked')) ?? '', 'skillbar-app');
}

// The fuses turn off the Node inspector that Playwright's Electron driver needs, so only the page is driven.
async function start(executable: string, home: ReturnType<typeof makeAppHome>, env = {}) {
  const options = { env: appEnv(home, env), extendEnv: false, reject: false };
  const app = execa(executable, [...ROOT_FLAGS, '--remote-debugging-port=0'], options);
  onTestFinished(async () => {
    if (app.exitCode === null) killTree(app.pid as number);
    await app;
  });
  const port = () => home.read('.skillbar/data/window/DevToolsActivePort').split('\n')[0];
  await expect.poll(port).toMatch(/^\d+$/);
  const [browser] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
  const page = browser.pages()[0] ?? (await browser.waitForEvent('page'));
  await page.locator('footer').waitFor();
  await execa(executable, ROOT_FLAGS, options);
  /** Settles when the app has read its config again. */
  const rescan = () => page.evaluate('skillbar.request("state:rescan", { fresh: false })');
  const quit = () => Promise.allSettled([page.evaluate('skillbar.request("app:quit")'), app]);
  return { page, rescan, quit };
}

test('the packaged app starts, opens a pty, and is a CLI with no Node on the PATH', SLOW, async (context) => {
  const executable = await needsPackage(context);
  const home = makeAppHome();
  const install = [
    {
      kind: 'shell',
      command: `tty && printf '#!/bin/sh\\n' > ~/bin/quill && chmod +x ~/bin/quill`,
      bins: ['quill'],
    },
  ];
  home.skill('notes', requires({ bins: ['quill'] }, { install }));
  const { page } = await start(executable, home);

  await page.getByRole('button', { name: 'Fix notes' }).click();
  await page.getByRole('button', { name: 'Run these commands' }).click();
  await expect.poll(() => page.locator('.xterm-rows').innerText()).toContain('/dev/pts/');
  await expect.poll(() => page.locator('h1').first().textContent()).toBe('Nothing needs attention');

  await page.evaluate('skillbar.request("cli:link", { installed: true })');
  const skillbar = (...args: string[]) =>
    execa(join(home.dir, '.local/bin/skillbar'), args, {
      env: { ...home.env, PATH: home.bin },
      extendEnv: false,
      cwd: home.dir,
    });
  const report = JSON.parse((await skillbar('health', '--json', '--fresh')).stdout);
  expect(report.host.pathSource).toBe('login-shell');
  expect(report.skills).toContainEqual(expect.objectContaining({ name: 'notes', status: 'ready' }));
  expect((await skillbar('invoke', 'hello_world', '--name', 'Ada')).stdout).toContain('Hello, Ada!');

  home.skill(
    'drafts',
    requires(
      { bins: ['nib'] },
      { install: [{ kind: 'shell', command: 'cp ~/bin/quill ~/bin/nib', bins: ['nib'] }] },
    ),
  );
  await skillbar('install-missing', 'drafts', '--yes');
  expect(home.read('bin/nib')).toBe('#!/bin/sh\n');
});

test(
  "the packaged CLI's node-pty lies outside app.asar, a name that it rewrites on macOS",
  SLOW,
  async (context) => {
    const resources = join(dirname(await needsPackage(context)), 'resources');
    const { resolve } = createRequire(join(resources, 'app.asar.unpacked/out/cli/skillbar.cjs'));
    expect(resolve('@lydell/node-pty')).toBe(join(resources, 'node_modules/@lydell/node-pty/index.js'));
  },
);

test(
  'an update is fetched only once that is turned on, is checked, and is installed at the quit',
  SLOW,
  async (context) => {
    const executable = await needsPackage(context);
    const home = makeAppHome();
    const config = home.read('.skillbar/config.yaml');
    // As an AppImage's own starter sets them.
    const APPIMAGE = home.write('Skillbar.AppImage', 'this version', 0o755);
    const { rescan, quit } = await start(executable, home, { APPIMAGE, APPDIR: dirname(executable) });
    const turn = (updates: boolean) => (
      home.write('.skillbar/config.yaml', `${config}updates: ${updates}\n`),
      rescan()
    );
    await rescan();
    expect(feed.asked).toEqual([]);

    feed.served = 'damaged on the way';
    await turn(true);
    await expect.poll(() => home.read('.skillbar/logs/updates.log')).toContain('sha512 checksum mismatch');
    await turn(false);
    feed.served = NEWER;
    await turn(true);
    await expect
      .poll(() => existsSync(join(home.dir, '.cache/skillbar-updater/pending/update-info.json')))
      .toBe(true);
    expect(feed.asked[0]).toEqual({
      path: expect.stringMatching(`^/latest-${process.arch}-linux`),
      id: 'none',
    });
    expect(readFileSync(APPIMAGE, 'utf8')).toBe('this version');
    await quit();
    expect(readFileSync(APPIMAGE, 'utf8')).toBe(NEWER);
  },
);

test("a copy that another AppImage started leaves that one's file alone", SLOW, async (context) => {
  const executable = await needsPackage(context);
  const home = makeAppHome({ updates: true });
  feed.asked.length = 0;
  const { rescan, quit } = await start(executable, home, {
    APPIMAGE: home.write('Editor.AppImage', 'an editor'),
    APPDIR: home.bin,
  });
  await rescan();
  await quit();
  expect([feed.asked, home.read('Editor.AppImage')]).toEqual([[], 'an editor']);
});

test(
  'the deb installs on a bare Debian, works there for an ordinary user, and goes without a trace',
  SLOW,
  async (context) => {
    const machine = sharedFile('tools/fresh-machine');
    needs(context, machine && process.getuid?.() === 0, 'root and ../shared/tools/fresh-machine');
    const unpacked = dirname(await needsPackage(context));
    await execa(process.execPath, [join(ROOT, 'scripts/deb.mjs'), unpacked]);
    const modules = realpathSync(join(ROOT, 'node_modules'));
    const script = `sudo chmod 1777 /dev/shm
    sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /dist/*.deb xvfb xauth >/dev/null
    skillbar health
    xvfb-run -a node /project/scripts/try-package.mjs /usr/bin/skillbar-app
    sudo apt-get remove -y -qq skillbar >/dev/null
    echo "left: $(find /opt /usr/bin /usr/share/applications -iname 'skillbar*')."`;
    const binds = ['--ro', `${dirname(unpacked)}:/dist`, '--ro', `${modules}:${modules}`];
    const { stdout } = await execa(machine, [...binds, 'sh', '-ec', script], { cwd: ROOT });
    expect(stdout).toMatch(/^Nothing needs attention[^]*The package works[^]*left: \.$/);
  },
);
