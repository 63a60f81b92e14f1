import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { app, clipboard, dialog, shell } from 'electron';
import type { DESKTOP_CHANNELS, Handlers } from '../shared/ipc.ts';
import type { Engine } from './engine/client.ts';
import { setStartsAtLogin, startsAtLogin } from './login-item.ts';
import type { Popover } from './popover/popover.ts';

export function desktopHandlers(
  popover: Popover,
  engine: Engine,
  setShortcut: (keys: string | undefined) => Promise<void>,
): Handlers<typeof DESKTOP_CHANNELS> {
  return {
    'window:read': () => popover.frame(),
    'window:hide': () => popover.dismiss(),
    'app:quit': () => app.quit(),
    'login:read': startsAtLogin,
    'login:set': ({ enabled }) => {
      setStartsAtLogin(enabled);
      return enabled;
    },
    'shortcut:set': ({ keys }) => setShortcut(keys),
    'open:link': ({ url }) => shell.openExternal(url),
    // Revealed, never opened: on macOS, opening a stranger's folder named `x.app` would run it.
    'open:skill': async ({ id }) => shell.showItemInFolder((await engine.ask('skill:read', { id })).file),
    'open:config': async () => {
      const file = await engine.ask('configFile', undefined);
      mkdirSync(dirname(file), { recursive: true });
      shell.showItemInFolder(existsSync(file) ? file : dirname(file));
    },
    'pick:path': ({ kind }) =>
      popover.keepOpen(async (window) => {
        const { filePaths } = await dialog.showOpenDialog(window, {
          properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'showHiddenFiles'],
        });
        return filePaths[0];
      }),
    'copy:log': async (job) => clipboard.writeText(await engine.ask('jobLog', job)),
    'copy:diagnostics': async () => clipboard.writeText(await engine.ask('diagnostics', undefined)),
  };
}
