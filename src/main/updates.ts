import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, Notification } from 'electron';
import type { AppUpdater } from 'electron-updater';
import { attempt, isInside } from '../core/files/disk.ts';
import { messageOf } from '../core/messages/errors.ts';
import { findPlaces } from '../core/store/places.ts';
import { oneLine } from '../core/text/plain-text.ts';
import type { Words } from '../shared/words.ts';
import type { Engine } from './engine/client.ts';

const CHECK_MS = 12 * 60 * 60 * 1000;

/** Whether this copy can replace itself. A deb is dpkg's to change, and an npm install npm's. */
export function canUpdate(): boolean {
  const { APPIMAGE, APPDIR } = process.env;
  // Whatever another AppImage starts inherits these too, and that one's file must not be replaced.
  const isAppImage = Boolean(APPIMAGE && APPDIR && isInside(process.execPath, APPDIR));
  const hasFeed = app.isPackaged && existsSync(join(process.resourcesPath, 'app-update.yml'));
  return hasFeed && (process.platform !== 'linux' || isAppImage);
}

/** While `updates` is on, downloads a newer release, to be installed at the next quit. Until then nothing is loaded or sent. */
export function followUpdates(engine: Engine, words: () => Promise<Words>): void {
  if (!canUpdate()) return;
  let updater: Promise<AppUpdater> | undefined;
  let timer: NodeJS.Timeout | undefined;

  const check = async (): Promise<void> => {
    const result = await (await (updater ??= loadUpdater(words))).checkForUpdates();
    await result?.downloadPromise;
  };
  // A failure also comes as an event, and is logged there.
  const checkQuietly = (): void => void check().catch(() => undefined);
  engine.on('pulse', ({ updates }) => {
    if (updates === (timer !== undefined)) return;
    clearInterval(timer);
    timer = updates ? setInterval(checkQuietly, CHECK_MS) : undefined;
    void updater?.then((loaded) => (loaded.autoInstallOnAppQuit = updates));
    if (updates) checkQuietly();
  });
}

async function loadUpdater(words: () => Promise<Words>): Promise<AppUpdater> {
  const { autoUpdater } = (await import('electron-updater')).default;
  autoUpdater.logger = null;
  // It would send an id of this machine, for staged releases.
  autoUpdater.requestHeaders = { 'x-user-staging-id': 'none' };
  autoUpdater.on('error', logFailure);
  autoUpdater.once('update-downloaded', ({ version }) => {
    void words().then((t) => {
      const title = t('host.update.ready', { version: oneLine(version, 40) });
      new Notification({ title, body: t('host.update.atQuit') }).show();
    });
  });
  return autoUpdater;
}

// Being offline is no cause for a notification.
function logFailure(error: unknown): void {
  const { logs } = findPlaces({ SKILLBAR_HOME: process.env.SKILLBAR_HOME ?? '' });
  attempt(() => {
    mkdirSync(logs, { recursive: true });
    appendFileSync(
      join(logs, 'updates.log'),
      `${new Date().toISOString()} ${oneLine(messageOf(error), 300)}\n`,
    );
  });
}
