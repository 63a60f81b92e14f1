import { nativeImage, Notification, type NativeImage } from 'electron';
import { msg, someOf, type Text } from '../core/messages/message.ts';
import { oneLine } from '../core/text/plain-text.ts';
import { followJobs } from '../shared/job-news.ts';
import type { LossView, Page } from '../shared/views.ts';
import { lossTitle, withTilde, type Words } from '../shared/words.ts';
import type { Engine } from './engine/client.ts';
import type { Popover } from './popover/popover.ts';
import { iconLayers } from './tray/icon-layers.ts';
import { rasterize } from './tray/raster.ts';

interface Notice {
  title: Text;
  body?: Text;
  opens: Page;
  isGood?: boolean;
  /** A job waits for it, so where it cannot be shown the popover opens instead. */
  isUrgent?: boolean;
}

const MOST_NAMES = 6;
const ICON_PIXELS = 48;

/** Tells of each loss, and of what a job does while the popover is closed. */
export function notifyUser(engine: Engine, popover: Popover, words: () => Promise<Words>): void {
  // One that is not held is collected, and its click is then lost.
  const shown = new Map<string, Notification>();
  const withdraw = (key: string): void => {
    shown.get(key)?.close();
    shown.delete(key);
  };

  const notify = async (
    key: string,
    { title, body = '', opens, isGood, isUrgent }: Notice,
  ): Promise<void> => {
    const fail = (): void => {
      popover.changeFrame({ cannotNotify: true });
      if (isUrgent) popover.show(opens);
    };
    if (!Notification.isSupported()) return fail();
    const t = await words();
    const plain = (text: Text, most: number): string =>
      oneLine(withTilde(t.say(text), popover.frame().home).replaceAll('`', ''), most);
    withdraw(key);
    const notification = new Notification({
      title: plain(title, 100),
      body: withoutMarkup(plain(body, 300)),
      ...(process.platform !== 'darwin' && { icon: iconOf(isGood ? 'well' : 'failed') }),
    });
    shown.set(key, notification);
    // macOS refuses an unsigned app's notifications, and says so only here.
    notification.on('click', () => popover.show(opens)).on('failed', fail);
    notification.show();
  };

  const keyOf = ({ tool, agentNames }: LossView): string => `loss ${tool} ${agentNames?.join()}`;
  engine.on('restored', (loss) => withdraw(keyOf(loss)));
  engine.on('lost', async (loss) => {
    if (!engine.pulse().notifications) return;
    const names = someOf(
      loss.skills.map((name) => oneLine(name, 40)),
      MOST_NAMES,
    );
    const body = msg('window.breaks', { names });
    await notify(keyOf(loss), { title: lossTitle(loss), body, opens: { page: 'tool', id: loss.need } });
  });

  const newsIn = followJobs();
  engine.on('jobs', (jobs) => {
    for (const { id, asking } of jobs) if (!asking) withdraw(`asking ${id}`);
    for (const { kind, job, title, body } of newsIn(jobs)) {
      if (popover.isInView()) continue;
      const opens: Page = { page: 'job', id: job.id };
      void notify(`${kind} ${job.id}`, {
        title,
        body,
        opens,
        isGood: kind === 'done',
        isUrgent: kind === 'asking',
      });
    }
  });
}

function iconOf(kind: 'well' | 'failed'): NativeImage {
  const bitmap = rasterize(iconLayers({ kind }, false), ICON_PIXELS);
  return nativeImage.createFromBitmap(bitmap, { width: ICON_PIXELS, height: ICON_PIXELS });
}

// Some Linux daemons read the body as markup and some do not, so look-alikes serve where entities would not.
function withoutMarkup(text: string): string {
  return text.replaceAll('<', '‹').replaceAll('>', '›').replaceAll('&', '＆');
}
