import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { makeAppHome, startApp } from '../support/app.ts';
import { requires } from '../support/home.ts';
import { clickTray, needsDesktop, trayShows, xdotool } from './desktop.ts';

test('a click on the tray icon opens the popover below it; Escape, a second click and a lost focus close it', async (context) => {
  await needsDesktop(context);
  const ui = await startApp(context, makeAppHome(), { show: false });
  await expect.poll(trayShows).toBe('well');
  expect(await ui.isVisible()).toBe(false);
  const open = async () => {
    await xdotool('sleep', 0.5);
    await clickTray();
    await expect
      .poll(() => ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isFocused()))
      .toBe(true);
  };

  await open();
  const { x, y, width } = await ui.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].getBounds(),
  );
  expect([x + width, y]).toEqual([1274, 33]);
  await xdotool('key', 'Escape');
  await expect.poll(ui.isVisible).toBe(false);

  await open();
  await clickTray();
  await expect.poll(ui.isVisible).toBe(false);

  await open();
  await ui.app.evaluate(({ BaseWindow }) => new BaseWindow({ x: 0, y: 0, width: 200, height: 200 }).focus());
  await expect.poll(ui.isVisible).toBe(false);
});

test('the tray menu opens Settings', async (context) => {
  await needsDesktop(context);
  const ui = await startApp(context, makeAppHome(), { show: false });
  await expect.poll(trayShows).toBe('well');
  await clickTray(3);
  await xdotool('sleep', 1, 'key', 'Up', 'Up', 'Return');
  await expect.poll(ui.text).toContain('Start at login');
  expect(await ui.isVisible()).toBe(true);
});

test('with no tray it is an ordinary window, which stays open', async (context) => {
  await needsDesktop(context);
  const screen = execa('Xvfb', ['-displayfd', '1', '-screen', '0', '800x700x24', '-nolisten', 'tcp'], {
    reject: false,
  });
  onTestFinished(() => void screen.kill());
  const { value: display } = await screen.iterable().next();
  const ui = await startApp(context, makeAppHome(), { env: { DISPLAY: `:${display}` }, show: false });

  expect(await ui.isVisible()).toBe(true);
  expect(await ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isResizable())).toBe(
    true,
  );
  await ui.request('window:hide');
  expect(await ui.isVisible()).toBe(true);
});

test('a crashed renderer comes back with the report', async (context) => {
  const home = makeAppHome();
  home.skill('notes', requires({ bins: ['quill'] }));
  const ui = await startApp(context, home);
  // Playwright gives up on a page that crashed, so the new one is read through Electron.
  await ui.app.evaluate(async ({ webContents }) => {
    const [page] = webContents.getAllWebContents();
    const loaded = new Promise((resolve) => page.once('did-finish-load', resolve));
    process.kill(page.getOSProcessId(), 'SIGKILL');
    await loaded;
  });
  await expect
    .poll(() =>
      ui.app.evaluate(({ webContents }) =>
        webContents.getAllWebContents()[0].executeJavaScript('document.body.innerText'),
      ),
    )
    .toContain('1 skill needs attention');
});

test('a damaged config is shown with its line, the app goes on once it is mended, and a failed scan shows no tick', async (context) => {
  const home = makeAppHome();
  home.skill('plain');
  const config = home.read('.skillbar/config.yaml');
  home.write('.skillbar/config.yaml', 'scanInterval: 60\ncacheTtl: soon\n');
  const ui = await startApp(context, home);
  expect(await ui.headline()).toBe('Could not check skills');
  expect(await ui.page.getByRole('alert').innerText()).toContain('config.yaml:2');
  await ui.screenshot('error');

  home.write('.skillbar/config.yaml', config);
  await expect.poll(ui.text).toMatch(/^Nothing needs attention[^]*1 skill works/);
  home.write('.skillbar/config.yaml', 'cacheTtl: soon\n');
  await expect.poll(ui.headline).toBe('Could not check skills');
  expect(await ui.text()).not.toContain('1 skill works');
});

test('it scans on wake, on focus and on a timer, and a hidden page hears only of what is new', async (context) => {
  const home = makeAppHome({ scanInterval: 3600 });
  // Nothing watches this folder.
  home.write('data/keep', '');
  home.skill('notes', { dependencies: [{ type: 'file', name: '~/data/notes.db' }] });
  const ui = await startApp(context, home, { show: false });
  await ui.rescan();
  await ui.page.evaluate(
    'window.heard = []; void skillbar.on("pulse", ({ attention }) => heard.push(attention))',
  );
  const heard = () => ui.page.evaluate<number[]>('heard');

  await ui.rescan();
  home.write('data/notes.db', '');
  await ui.app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
  await expect.poll(heard).toEqual([0]);
  rmSync(join(home.dir, 'data/notes.db'));
  await ui.startAgain();
  await expect.poll(heard).toContain(1);
  await ui.request('settings:change', { scanInterval: 1 });
  await expect.poll(async () => (await heard()).length).toBeGreaterThan(9);
});

test('a timed scan keeps the fixes when nothing changed, and sees a change that nothing watches', async (context) => {
  const home = makeAppHome({ scanInterval: 1 });
  home.write('data/keep', '');
  home.skill('notes', { dependencies: [{ type: 'file', name: '~/data/notes.db' }] });
  const ui = await startApp(context, home);
  await ui.page.evaluate('window.scans = 0; void skillbar.on("pulse", () => scans++)');
  await expect.poll(() => ui.page.evaluate<number>('scans')).toBeGreaterThan(3);
  expect(await ui.request('skill:read', { id: `${home.skills}/notes/SKILL.md` })).toMatchObject({
    value: {
      dependencies: [{ state: 'missing', advice: { id: 'install.createFile' } }],
    },
  });

  home.write('data/notes.db', '');
  await expect.poll(ui.headline).toBe('Nothing needs attention');
});

test('the page has no Node, cannot leave or run a string, and gets no request of the wrong shape past main', async (context) => {
  const home = makeAppHome();
  const install = [{ kind: 'shell', command: 'touch ~/ran', bins: ['quill'] }];
  home.skill('notes', {
    description: '<img src=x onerror="window.ran=1">',
    ...requires({ bins: ['quill'] }, { install }),
  });
  const ui = await startApp(context, home);
  await ui.row('notes').click();
  await expect.poll(ui.text).toContain('<img src=x');
  expect(await ui.page.evaluate('[typeof require, typeof process, typeof ran]')).toEqual([
    'undefined',
    'undefined',
    'undefined',
  ]);
  await expect(ui.page.addScriptTag({ content: 'window.ran = 1' })).rejects.toThrow(
    /Content Security Policy/,
  );
  expect(await ui.page.evaluate('window.open("about:blank")')).toBeNull();

  const refused = { ok: false, failure: { code: 'ERR_REQUEST_REFUSED' } };
  expect(await ui.request('stop')).toMatchObject(refused);
  expect(await ui.request('open:link', { url: `file://${home.dir}` })).toMatchObject(refused);
  expect(
    await ui.request('install:start', { steps: [], confirmed: true, command: 'touch ~/ran' }),
  ).toMatchObject(refused);

  const overview = ui.page.evaluate<string>('new Promise((resolve) => skillbar.on("overview", resolve))');
  await ui.request('state:resend');
  const { id } = JSON.parse(await overview).steps.find(({ tool }: { tool: string }) => tool === 'quill');
  expect(await ui.request('install:start', { steps: [id], confirmed: false })).toMatchObject({
    failure: { code: 'ERR_CONFIRMATION_REQUIRED' },
  });

  await ui.page.evaluate('location.href = "skillbar://app/other.html"');
  await ui.rescan();
  expect(await ui.page.evaluate('location.href')).toBe('skillbar://app/index.html');
});
