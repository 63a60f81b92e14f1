import { ipcMain } from 'electron';
import { msg } from '../core/messages/message.ts';
import { SkillbarError } from '../core/messages/errors.ts';
import { DESKTOP_CHANNELS, ENGINE_CHANNELS, type Handlers } from '../shared/ipc.ts';
import { outcomeOf } from '../shared/outcome.ts';
import type { Engine } from './engine/client.ts';
import type { Popover } from './popover/popover.ts';

const CHANNELS = { ...ENGINE_CHANNELS, ...DESKTOP_CHANNELS };

/** The one door from the window, where each message's sender and shape are checked. */
export function serveRequests(
  popover: Popover,
  engine: Engine,
  desktop: Handlers<typeof DESKTOP_CHANNELS>,
): void {
  ipcMain.handle('request', (event, channel: unknown, input: unknown) =>
    outcomeOf((): unknown => {
      if (!popover.isPage(event.senderFrame)) throw refusal('sender');
      if (!isIn(CHANNELS, channel)) throw refusal('channel');
      const parsed = CHANNELS[channel].input.safeParse(input);
      if (!parsed.success) throw refusal('values');
      // The table ties each channel to its input, which the compiler cannot follow through a union.
      const checked = parsed.data as never;
      return isIn(DESKTOP_CHANNELS, channel) ? desktop[channel](checked) : engine.ask(channel, checked);
    }),
  );
}

function isIn<Table extends object>(table: Table, name: unknown): name is keyof Table {
  return typeof name === 'string' && Object.hasOwn(table, name);
}

function refusal(why: 'sender' | 'channel' | 'values'): SkillbarError {
  return new SkillbarError(
    'ERR_REQUEST_REFUSED',
    msg('window.refused', { why }),
    msg('window.nothingChanged'),
  );
}
