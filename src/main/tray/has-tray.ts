import { setTimeout as sleep } from 'node:timers/promises';
import { probe } from '../../core/process/probe.ts';

const ANSWER_MS = 2000;
// At login the panel may start after us.
const PATIENT_TRIES = 10;

/** Electron makes a tray icon on Linux whether or not anything shows it, so the desktop is asked. */
export async function hasTray({ patient }: { patient: boolean }): Promise<boolean> {
  if (process.platform !== 'linux') return true;
  for (let tries = patient ? PATIENT_TRIES : 1; tries > 0; tries--) {
    if (await hasStatusNotifier()) return true;
    if (await Promise.race([hasXEmbedTray(), sleep(ANSWER_MS, false)])) return true;
    if (tries > 1) await sleep(1000);
  }
  return false;
}

async function hasStatusNotifier(): Promise<boolean> {
  const [bus, path, name] = [
    'org.freedesktop.DBus',
    '/org/freedesktop/DBus',
    'org.kde.StatusNotifierWatcher',
  ];
  const answer =
    (await outputOf('dbus-send', [
      '--session',
      '--print-reply',
      `--dest=${bus}`,
      path,
      `${bus}.NameHasOwner`,
      `string:${name}`,
    ])) ?? (await outputOf('busctl', ['--user', 'call', bus, path, bus, 'NameHasOwner', 's', name]));
  return /\btrue\b/.test(answer ?? '');
}

async function outputOf(command: string, args: string[]): Promise<string | undefined> {
  const { code, stdout } = await probe({
    argv: [command, ...args],
    env: process.env as Record<string, string>,
    timeoutSeconds: ANSWER_MS / 1000,
  });
  return code === 0 ? stdout : undefined;
}

async function hasXEmbedTray(): Promise<boolean> {
  const { DISPLAY } = process.env;
  if (!DISPLAY) return false;
  const { createClient } = await import('x11/lib/xcore.js');
  return new Promise<boolean>((resolve) => {
    const client = createClient({ shm: false }, (error) => {
      if (error) return resolve(false);
      client.InternAtom(false, `_NET_SYSTEM_TRAY_S${/\.(\d+)$/.exec(DISPLAY)?.[1] ?? 0}`, (_error, atom) => {
        client.GetSelectionOwner(atom, (_failure, owner) => {
          client.terminate();
          resolve(owner > 0);
        });
      });
    });
    client.on('error', () => resolve(false));
  }).catch(() => false);
}
