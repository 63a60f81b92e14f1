import { globalShortcut } from 'electron';
import { attempt } from '../core/files/disk.ts';
import { SkillbarError } from '../core/messages/errors.ts';
import { msg } from '../core/messages/message.ts';
import { failureOf } from '../shared/outcome.ts';
import type { Engine } from './engine/client.ts';
import type { Popover } from './popover/popover.ts';

/** Holds the config's `shortcut`, which opens the popover. Returns what sets it, if the system grants those keys. */
export function followShortcut(
  engine: Engine,
  popover: Popover,
): (keys: string | undefined) => Promise<void> {
  // Keys that Electron cannot read make it throw.
  const take = (keys: string): boolean =>
    attempt(() => globalShortcut.register(keys, () => popover.toggle())) ?? false;
  let configured: string | undefined;

  engine.on('pulse', ({ shortcut }) => {
    if (shortcut === configured) return;
    configured = shortcut;
    globalShortcut.unregisterAll();
    popover.changeFrame({
      shortcutFailure: !shortcut || take(shortcut) ? undefined : failureOf(refusal(shortcut)),
    });
  });

  return async (keys) => {
    if (keys && !attempt(() => globalShortcut.isRegistered(keys)) && !take(keys)) throw refusal(keys);
    await engine.ask('settings:change', { shortcut: keys });
  };
}

function refusal(keys: string): SkillbarError {
  return new SkillbarError(
    'ERR_SHORTCUT_REFUSED',
    msg('window.shortcutRefused', { keys }),
    msg('window.otherKeys'),
  );
}
