import { setTimeout as sleep } from 'node:timers/promises';
import { app, BrowserWindow, dialog, powerMonitor, type Tray } from 'electron';
import { hasEnded } from '../core/install/install-job.ts';
import { someOf } from '../core/messages/message.ts';
import type { Words } from '../shared/words.ts';
import type { Engine } from './engine/client.ts';

// A job that root owns may never answer, and must not keep the app open.
const STOP_LIMIT_MS = 5000;
// With no job, only a scan can keep the engine from answering, and nothing is lost with it.
const IDLE_LIMIT_MS = 300;

/** Asks before a quit would stop a job, and leaves none of a job's processes behind. */
export function guardQuit(engine: Engine, tray: Tray, words: () => Promise<Words>): void {
  let working: string[] = [];
  let quitting = false;
  let systemIsEnding = false;
  engine.on('jobs', (jobs) => (working = jobs.filter((job) => !hasEnded(job)).map((job) => job.subject)));
  powerMonitor.on('shutdown', () => (systemIsEnding = true));

  const decide = async (): Promise<void> => {
    quitting = true;
    if (working.length > 0 && !systemIsEnding && !(await confirmQuit(await words(), working))) {
      quitting = false;
      return;
    }
    for (const window of BrowserWindow.getAllWindows()) window.hide();
    tray.destroy();
    const limit = sleep(working.length > 0 ? STOP_LIMIT_MS : IDLE_LIMIT_MS);
    await Promise.race([engine.ask('stop', undefined).catch(() => undefined), limit]);
    app.exit();
  };

  app.on('before-quit', (event) => {
    event.preventDefault();
    if (!quitting) void decide();
  });
}

async function confirmQuit(t: Words, working: string[]): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    title: t('window.quit'),
    message: t('window.quitQuestion'),
    detail: t('window.quitDetail', { jobs: someOf(working) }),
    buttons: [t('window.keepWorking'), t('window.quit')],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}
