import { nativeImage, Notification, type NativeImage } from 'electron';
import { oneLine } from '../core/text/plain-text.ts';
import { lossTitle, someOf, type Words } from '../shared/words.ts';
import type { Engine } from './engine/client.ts';
import type { Popover } from './popover/popover.ts';
import { iconLayers } from './tray/icon-layers.ts';
import { rasterize } from './tray/raster.ts';

const MOST_NAMES = 6;
const ICON_PIXELS = 48;

export function notifyOfLosses(engine: Engine, popover: Popover, words: () => Promise<Words>): void {
  // One that is not held is collected, and its click is then lost.
  const shown = new Map<string, Notification>();

  engine.on('lost', async (loss) => {
    if (!engine.pulse().notifications || !Notification.isSupported()) return;
    const t = await words();
    const names = loss.skills.map((name) => oneLine(name, 40));
    const notification = new Notification({
      title: oneLine(t.say(lossTitle(loss)), 100),
      body: withoutMarkup(t('window.breaks', { names: someOf(names, MOST_NAMES) })),
      ...(process.platform !== 'darwin' && { icon: warningIcon() }),
    });
    notification.on('click', () => popover.show({ page: 'tool', id: loss.need }));
    shown.set(loss.tool, notification);
    notification.show();
  });

  engine.on('restored', ({ tool }) => {
    shown.get(tool)?.close();
    shown.delete(tool);
  });
}

// The app's own icon is a tick, which would say the opposite.
function warningIcon(): NativeImage {
  const bitmap = rasterize(iconLayers({ kind: 'failed' }, false), ICON_PIXELS);
  return nativeImage.createFromBitmap(bitmap, { width: ICON_PIXELS, height: ICON_PIXELS });
}

// Some Linux daemons read the body as markup and some do not, so look-alikes serve where entities would not.
function withoutMarkup(text: string): string {
  return text.replaceAll('<', '‹').replaceAll('>', '›').replaceAll('&', '＆');
}
