import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { textOf } from '../../core/files/disk.ts';
import { packageFile } from '../../core/files/package-files.ts';
import type { Session } from '../../core/host/session.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import type { Launch } from '../../core/process/job.ts';
import { startProgram } from '../../core/process/start.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { electronFor } from './electron-runtime.ts';

// A missing library, display or sandbox ends Electron well within this, and so does a running app's lock.
const START_MS = 3000;

/** Starts the tray app apart from this process and its terminal. No `pid` when it was running already. */
export async function startApp(session: Session): Promise<{ pid?: number; log: string }> {
  const { env, home, places } = session;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    throw new SkillbarError('ERR_NO_DISPLAY', msg('host.app.noDisplay'), msg('host.app.useHealth'));

  const root = packageFile();
  const argv: Launch['argv'] = root.endsWith('app.asar.unpacked')
    ? [process.execPath]
    : [await electronFor(session), root];
  // Chromium refuses to start as root with its sandbox on. Nobody else gets this flag.
  if (process.getuid?.() === 0) argv.push('--no-sandbox');

  const log = join(places.logs, 'app-start.log');
  mkdirSync(places.logs, { recursive: true });
  const output = openSync(log, 'w');
  // Not in the caller's folder, which Windows would keep locked for as long as the app runs.
  const { child, exited } = startProgram(
    {
      argv,
      env: { ...env, ...(env.SKILLBAR_HOME && { SKILLBAR_HOME: join(places.logs, '..') }) },
      cwd: home,
    },
    { outlives: true, hasWindows: true, stdout: output, stderr: output },
  );
  closeSync(output);
  const code = await Promise.race([exited, sleep(START_MS, undefined, { ref: false })]);
  child.unref();
  if (!code) return { pid: code === 0 ? undefined : child.pid, log };

  // Where there is no D-Bus, Chromium complains of it first and carries on.
  const said = (textOf(log) ?? '')
    .split('\n')
    .filter((line) => line.trim() && !line.includes(':ERROR:dbus/'));
  const cause = oneLine(said.find((line) => /FATAL|error while loading/.test(line)) ?? said[0] ?? '', 400);
  throw new SkillbarError(
    'ERR_START_FAILED',
    msg('host.app.ended', { code, cause }),
    msg('host.app.seeLog', { log }),
  );
}
