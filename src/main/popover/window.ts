import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import { packageFile } from '../../core/files/package-files.ts';
import { PAGE_URL, servePage } from './page.ts';

export const SIZE = { width: 420, height: 600 };

/** The hidden, locked-down window: a frameless popover, or an ordinary window. */
export function openWindow(windowed: boolean): BrowserWindow {
  servePage();
  const window = new BrowserWindow({
    ...SIZE,
    title: 'Skillbar',
    icon: packageFile('resources/icons/icon-128.png'),
    show: false,
    // The page's own background, so that nothing flashes while it loads.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1f2023' : '#ffffff',
    fullscreenable: false,
    ...(windowed
      ? { minWidth: 380, minHeight: 420, useContentSize: true }
      : {
          frame: false,
          resizable: false,
          minimizable: false,
          maximizable: false,
          skipTaskbar: true,
          alwaysOnTop: true,
        }),
    webPreferences: {
      preload: join(app.getAppPath(), 'out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (!windowed && process.platform === 'darwin')
    window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true });

  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-frame-navigate', (event) => event.preventDefault());
  loadPage(window);
  return window;
}

export function loadPage(window: BrowserWindow): void {
  // It fails only when the renderer dies meanwhile, which has its own handler.
  window.loadURL(PAGE_URL).catch(() => undefined);
}
