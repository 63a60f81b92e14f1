import { app, Menu, powerMonitor } from 'electron';
import { chooseLanguage, type Language } from '../core/messages/languages.ts';
import { loadWords, type Words } from '../shared/words.ts';
import { desktopHandlers } from './desktop-handlers.ts';
import { startEngine } from './engine/client.ts';
import { serveRequests } from './ipc.ts';
import { wasStartedAtLogin } from './login-item.ts';
import { notifyUser } from './notifications.ts';
import { createPopover } from './popover/popover.ts';
import { prepareProcess } from './prepare-process.ts';
import { guardQuit } from './quit.ts';
import { followShortcut } from './shortcut.ts';
import { hasTray } from './tray/has-tray.ts';
import { showTray } from './tray/tray.ts';
import { canUpdate, followUpdates } from './updates.ts';

prepareProcess();
if (app.requestSingleInstanceLock()) void start();
else app.quit();

async function start(): Promise<void> {
  await app.whenReady();
  // Not sooner: Electron sets variables until it is ready, and another thread's getenv would read freed memory.
  const engine = startEngine();
  app.dock?.hide();
  // macOS takes its editing keys from the menu; elsewhere a menu would only be in the way.
  Menu.setApplicationMenu(
    process.platform === 'darwin'
      ? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }])
      : null,
  );

  const language = (): Language => chooseLanguage(engine.pulse().language, app.getPreferredSystemLanguages());
  const words = (): Promise<Words> => loadWords(language());
  const atLogin = wasStartedAtLogin();
  const windowed = !(await hasTray({ patient: atLogin }));
  const popover = createPopover({ engine, language, windowed, canUpdate: canUpdate() });

  serveRequests(popover, engine, desktopHandlers(popover, engine, followShortcut(engine, popover)));
  const tray = showTray(engine, popover, words);
  notifyUser(engine, popover, words);
  guardQuit(engine, tray, words);
  followUpdates(engine, words);

  powerMonitor.on('resume', () => engine.rescan(false));
  app.on('second-instance', () => popover.show());
  app.on('activate', () => popover.show());
  const isFirstRun = engine.ask('isFirstRun', undefined);
  engine.rescan(false);
  if (windowed || (!atLogin && (await isFirstRun))) popover.show();
}
