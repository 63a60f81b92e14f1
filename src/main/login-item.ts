import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { msg } from '../core/messages/message.ts';
import { SkillbarError } from '../core/messages/errors.ts';
import { autostartEntry } from './autostart-entry.ts';

const AT_LOGIN = '--at-login';

export function wasStartedAtLogin(): boolean {
  return (
    process.argv.includes(AT_LOGIN) ||
    (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}

export function startsAtLogin(): boolean {
  return process.platform === 'linux'
    ? existsSync(autostartFile())
    : app.getLoginItemSettings({ args: args() }).openAtLogin;
}

/** Reads the setting back: macOS may ignore an unsigned app's request, or hold it for approval, with no error. */
export function setStartsAtLogin(enabled: boolean): void {
  askToStartAtLogin(enabled);
  if (startsAtLogin() === enabled) return;
  throw new SkillbarError(
    'ERR_LOGIN_ITEM',
    msg('window.loginRefused'),
    msg('window.loginByHand', { os: process.platform }),
  );
}

function askToStartAtLogin(enabled: boolean): void {
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: enabled, args: args() });
  const file = autostartFile();
  if (!enabled) return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  // Inside an AppImage, the executable's own path is a mount that will be gone.
  writeFileSync(file, autostartEntry([process.env.APPIMAGE ?? process.execPath, ...args()]));
}

function args(): string[] {
  return [
    ...(app.isPackaged ? [] : [app.getAppPath()]),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    AT_LOGIN,
  ];
}

function autostartFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'skillbar.desktop');
}
