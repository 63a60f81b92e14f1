import { setTimeout as sleep } from 'node:timers/promises';
import { app, dialog, powerMonitor } from 'electron';
import { hasEnded } from '../core/install/install-job.ts';
import { someOf, type Words } from '../shared/words.ts';
import type { Engine } from './engine/client.ts';

// A job that root owns may never answer, and must not keep the app open.
const STOP_LIMIT_MS = 5000;

/** Asks before a quit would stop a job, and leaves none of a job's processes behind. */
export function guardQuit(engine: Engine, words: () => Promise<Words>): void {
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
    await Promise.race([engine.ask('stop', undefined).catch(() => undefined), sleep(STOP_LIMIT_MS)]);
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
