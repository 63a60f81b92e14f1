import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { _electron } from 'playwright';
import { expect, onTestFinished, type TestContext } from 'vitest';
import { findElectron, hasDisplay, ROOT_FLAGS } from '../../scripts/electron-runtime.mjs';
import { killTree } from '../../src/core/process/kill-tree.ts';
import { makeHome, ROOT } from './home.ts';
import { needs } from './needs.ts';

type Home = ReturnType<typeof makeHome>;

const DESKTOP_VARIABLES = [
  'DISPLAY',
  'XAUTHORITY',
  'WAYLAND_DISPLAY',
  'XDG_RUNTIME_DIR',
  'DBUS_SESSION_BUS_ADDRESS',
];

let electron: string | undefined;

export function needsElectron(context: TestContext) {
  needs(context, hasDisplay(), 'a display');
  electron ??= findElectron() ?? '';
  needs(context, electron, 'an Electron runtime');
  return electron;
}

/** A home whose `skills` the app scans, and whose `bin` only the login shell puts on the PATH. */
export function makeAppHome(config: object = {}, { welcomed = true } = {}) {
  const home = makeHome();
  home.write('.profile', `export PATH="${home.bin}:/usr/bin:/bin"\n`);
  home.config({ skillDirs: [home.skills], ...config });
  if (welcomed) home.write('.skillbar/state/app.json', '{ "version": 1, "welcomed": true }');
  return home;
}

/** As a desktop starts an app: with a bare PATH. */
export function appEnv(home: Home, more: Record<string, string> = {}): Record<string, string> {
  const desktop = DESKTOP_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { ...Object.fromEntries(desktop), ...home.env, PATH: '/usr/bin:/bin', ...more };
}

/** Starts the real, built app. Unless `show` is false, opens its window as a second start of it would. */
export async function startApp(context: TestContext, home: Home, { env = {}, show = true } = {}) {
  const executablePath = needsElectron(context);
  const args = [ROOT, ...ROOT_FLAGS];
  const app = await _electron.launch({
    executablePath,
    args,
    env: appEnv(home, env),
    colorScheme: null,
    timeout: 60_000,
  });
  const child = app.process();
  const exited = new Promise((resolve) => child.once('exit', resolve));
  onTestFinished(async () => {
    if (child.exitCode === null && child.pid) killTree(child.pid);
    await exited;
  });

  const page = await app.firstWindow();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const isVisible = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.isVisible());
  const startAgain = () => execa(executablePath, args, { env: appEnv(home, env), extendEnv: false });
  await page.locator('footer, [role=alert]').first().waitFor({ state: 'attached' });
  if (show && !(await isVisible())) {
    await startAgain();
    await expect.poll(isVisible).toBe(true);
  }

  const request = (channel: string, input?: object) =>
    page.evaluate(`skillbar.request(${JSON.stringify(channel)}, ${JSON.stringify(input)})`);

  return {
    request,
    /** Settles when a scan that started after the call has ended. */
    rescan: () => request('state:rescan', { fresh: false }),
    app,
    page,
    errors,
    exited,
    isVisible,
    startAgain,
    headline: () => page.locator('h1').first().textContent(),
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    /** A row of a list, by its title. */
    row: (title: string) => page.locator('.row:visible', { has: page.getByText(title, { exact: true }) }),
    titles: () => page.locator('.list .title').allInnerTexts(),
    /** The text of the control that has the focus, or the type of a field. */
    focused: () => page.evaluate<string>('document.activeElement.innerText || document.activeElement.type'),
    text: () => page.locator('body').innerText(),
    terminal: async () => (await page.locator('.xterm-rows').innerText()).replaceAll('\u00a0', ' '),
    /** Kept in test-results/, to be looked at. */
    screenshot: (name: string) => {
      mkdirSync(join(ROOT, 'test-results'), { recursive: true });
      return page.screenshot({ path: join(ROOT, 'test-results', `${name}.png`) });
    },
    quit: async () => {
      await app.evaluate((main) => void setImmediate(() => main.app.quit()));
      await app.close();
      await exited;
    },
  };
}
