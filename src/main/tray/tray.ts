import { app, Menu, screen, Tray } from 'electron';
import { hasEnded } from '../../core/install/install-job.ts';
import { msg, type Message } from '../../core/messages/message.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import type { JobView, Page, Pulse } from '../../shared/views.ts';
import { headline, type Words } from '../../shared/words.ts';
import type { Engine } from '../engine/client.ts';
import type { Box } from '../popover/placement.ts';
import type { Popover } from '../popover/popover.ts';
import type { TrayLook } from './icon-layers.ts';
import { POINTS, trayImage } from './tray-image.ts';

const IS_MAC = process.platform === 'darwin';

export function showTray(engine: Engine, popover: Popover, words: () => Promise<Words>): Tray {
  const tray = new Tray(trayImage({ kind: 'checking' }));
  let menu: Menu;
  let job: JobView | undefined;
  let drawn = '';

  const draw = async (): Promise<void> => {
    const t = await words();
    const pulse = engine.pulse();
    const look = lookOf(pulse, job);
    const lines = t.say(summaryOf(pulse, job));
    // Redrawing makes some panels flicker, and closes an open menu.
    const wanted = JSON.stringify([look, lines]);
    if (drawn === wanted || tray.isDestroyed()) return;
    drawn = wanted;

    tray.setImage(trayImage(look));
    tray.setToolTip(`Skillbar: ${lines.map(({ label }) => label).join('\n')}`);
    if (IS_MAC)
      tray.setTitle(pulse.attention > 0 && !pulse.failure ? String(pulse.attention) : '', {
        fontType: 'monospacedDigit',
      });
    menu = Menu.buildFromTemplate([
      ...lines.map(({ label, opens }) => ({ label, click: () => popover.show(opens) })),
      { type: 'separator' },
      { label: t('window.open'), click: () => popover.show({ page: 'home' }) },
      { label: t('window.rescan'), click: () => engine.rescan(true) },
      { label: t('window.activity'), click: () => popover.show({ page: 'activity' }) },
      { label: t('window.settings'), click: () => popover.show({ page: 'settings' }) },
      { type: 'separator' },
      { label: t('window.quit'), click: () => app.quit() },
    ]);
    // On macOS a menu that is set takes the left click too.
    if (!IS_MAC) tray.setContextMenu(menu);
  };
  void draw();
  engine.on('pulse', draw);
  engine.on('jobs', (jobs) => {
    const open = jobs.filter((each) => !hasEnded(each));
    job = open.find(({ asking }) => asking) ?? open.find(({ state }) => state !== 'queued') ?? open[0];
    return draw();
  });

  // Linux gives no bounds, so there the icon is where it was last clicked.
  let clicked: Box | undefined;
  popover.anchorTo(() => (tray.getBounds().width > 0 ? tray.getBounds() : clicked));
  tray.setIgnoreDoubleClickEvents(true);
  tray.on('click', () => {
    const { x, y } = screen.getCursorScreenPoint();
    clicked = { x: x - POINTS / 2, y: y - POINTS / 2, width: POINTS, height: POINTS };
    popover.toggle();
  });
  if (IS_MAC) tray.on('right-click', () => tray.popUpContextMenu(menu));
  return tray;
}

function lookOf({ checking, failure, attention, isSevere }: Pulse, job: JobView | undefined): TrayLook {
  if (job) return { kind: job.asking ? 'failed' : 'working' };
  if (checking) return { kind: 'checking' };
  if (failure) return { kind: 'failed' };
  return attention > 0 ? { kind: 'attention', count: attention, isSevere } : { kind: 'well' };
}

/** The lines of the tooltip, which also head the menu. */
function summaryOf(pulse: Pulse, job: JobView | undefined): { label: Message; opens: Page }[] {
  const lines: { label: Message; opens: Page }[] = [
    { label: headline(pulse), opens: { page: 'home', tab: 'attention' } },
  ];
  if (job) {
    const label = msg(job.asking ? 'window.jobAsks' : 'window.jobRuns', {
      subject: oneLine(job.subject, 40),
    });
    lines.push({ label, opens: { page: 'job', id: job.id } });
  }
  return lines;
}
